import { z } from 'zod';

export const DEFAULT_CHAT_VARIABLE = 'RCA_CHAT_WEBHOOK_URL';

export const chatSettingsSchema = z.strictObject({
  routes: z
    .record(
      z.string(),
      z
        .string()
        .regex(
          /^RCA_CHAT_WEBHOOK_URL(?:_\w+)?$/,
          'expected the name of a variable such as RCA_CHAT_WEBHOOK_URL_PAYMENTS, and not its value',
        ),
    )
    .default({})
    .describe(
      'By project or group path: the variable that holds its chat webhook, in place of `RCA_CHAT_WEBHOOK_URL`.',
    ),
});

/** The variable of the longest route that holds the project. */
export function chatVariableFor({ routes }: z.output<typeof chatSettingsSchema>, projectPath: string): string {
  const holds = (route: string): boolean =>
    `${projectPath}/`.toLowerCase().startsWith(`${route.replace(/^\/+|\/+$/g, '')}/`.toLowerCase());
  const [route] = Object.keys(routes)
    .filter(holds)
    .sort((a, b) => b.length - a.length);
  return routes[route ?? ''] ?? DEFAULT_CHAT_VARIABLE;
}
