const APPLICATION = { id: 'application-id', secret: 'gloas-application-secret' };

/** Registers the OAuth application in the simulator, and gives the bot's variables for it. */
export function withSignIn(stage, dashboardUrl = 'https://example.com/rca/') {
  stage.gitlab.oauth.applications.push({ ...APPLICATION, redirectUri: `${dashboardUrl}oauth/callback` });
  return {
    RCA_OAUTH_CLIENT_ID: APPLICATION.id,
    RCA_OAUTH_CLIENT_SECRET: APPLICATION.secret,
    RCA_DASHBOARD_URL: dashboardUrl,
  };
}

/** A user who is a member of these projects alone: `[project, role]`. */
export function userWith(stage, username, ...roles) {
  const user = stage.gitlab.addUser(username);
  for (const project of stage.gitlab.world.projects) project.roles.set(user.id, 0);
  for (const [project, role] of roles) project.roles.set(user.id, role);
  return user;
}

/** Keeps cookies as a browser does. What is addressed to the dashboard goes to the running bot, as through a proxy. */
export function visitor(stage) {
  const cookies = new Map();
  const setCookies = [];
  async function open(address, init = {}) {
    const { server, app } = stage.running;
    const path = address.replace(app.environment.signIn.dashboardUrl, '');
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const headers = { accept: 'text/html', cookie, ...init.headers };
    const response = await fetch(`${server.url}/${path}`, { redirect: 'manual', ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      setCookies.push(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return { status: response.status, headers: response.headers, html: await response.text() };
  }
  /** Goes as far as GitLab's answer, and gives the address that it sends the browser back to. */
  async function authorize(form, next = '') {
    const { headers } = await open(`sign-in?${new URLSearchParams({ next })}`);
    const body = new URLSearchParams(form);
    const answer = await fetch(headers.get('location'), { method: 'POST', body, redirect: 'manual' });
    return answer.headers.get('location');
  }
  return {
    cookies,
    setCookies,
    open,
    authorize,
    signIn: async (username, next) => open(await authorize({ username }, next)),
  };
}

export async function signedIn(stage, username) {
  const browser = visitor(stage);
  await browser.signIn(username);
  return browser;
}
