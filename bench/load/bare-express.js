// The yardstick: an Express route that parses the body and answers.
import express from 'express';

const server = express()
  .disable('x-powered-by')
  .disable('etag')
  .post('/webhook', express.json(), (_request, response) => response.status(202).json({ status: 'queued' }))
  .listen(0, '127.0.0.1', () => console.error(`Listening on http://127.0.0.1:${server.address().port}`));
