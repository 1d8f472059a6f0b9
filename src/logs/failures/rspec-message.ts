export const RSPEC_SOURCE = /^\s*Failure\/Error:/;
/** RSpec prints an exception's class on a line of its own, and the message below it. */
export const RSPEC_EXCEPTION = /^\s*(?!Diff:)[A-Z]\w*(?:::[A-Z]\w*)*:$/;

/** Of RSpec's message for an exception, the exception. The source line above it differs from one example to the next. */
export function withoutRaisingLine<Text extends string>(message: Text): Text {
  if (!RSPEC_SOURCE.test(message)) return message;
  const lines = message.split('\n');
  const exception = lines.findIndex((line) => RSPEC_EXCEPTION.test(line.trimEnd()));
  return exception < 0 ? message : (lines.slice(exception).join('\n') as Text);
}
