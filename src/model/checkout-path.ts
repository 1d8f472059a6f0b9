/**
 * An absolute path in a runner's checkout, as the repository has it. The checkout ends in the project's path, such as
 * `acme/app`, whatever the runner puts before that. Any other text stays as it is.
 */
export function inRepository<Text extends string>(path: Text, projectPath: string | undefined): Text {
  if (!projectPath || !/^(?:file:|[A-Za-z]:)?[\\/]/.test(path)) return path;
  const slashed = path.replaceAll('\\', '/');
  const checkout = slashed.toLowerCase().indexOf(`/${projectPath.toLowerCase()}/`);
  return checkout < 0 ? path : (slashed.slice(checkout + projectPath.length + 2) as Text);
}
