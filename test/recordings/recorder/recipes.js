import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

const RECIPES = new URL('../recipes/', import.meta.url);

export const list = z.union([z.string().transform((one) => [one]), z.array(z.string()).min(1)]);
const oneOrTwo = list.refine((items) => items.length <= 2, 'Give one, or two if both are right.');
const texts = z.record(z.string(), z.string());
export const project = {
  files: z.record(z.string(), z.json()).default({}),
  env: texts.default({}),
  setup: z.string().default(''),
};
const recipeFile = z.strictObject({
  tools: z.record(z.string(), z.strictObject({ from: z.string(), version: z.string() })),
  projects: z.record(z.string(), z.strictObject(project)).default({}),
  recipes: z.record(
    z.string(),
    z.strictObject({
      batch: z.int(),
      tool: z.string(),
      project: z.string().optional(),
      ...project,
      stub: z.record(z.string(), z.json()).optional(),
      user: z.string().default('root'),
      run: list,
      family: oneOrTwo,
      transient: z.boolean().default(false),
      line: oneOrTwo,
    }),
  ),
});

function readRecipeFile(file) {
  const parsed = recipeFile.safeParse(parse(readFileSync(new URL(file, RECIPES), 'utf8')));
  if (!parsed.success) throw new Error(`${file}: ${z.prettifyError(parsed.error)}`);
  const { tools, projects, recipes } = parsed.data;
  return Object.entries(recipes).map(([name, recipe]) => {
    const base = recipe.project ? projects[recipe.project] : { setup: '' };
    if (!base) throw new Error(`${file}: ${name} names the unknown project ${recipe.project}.`);
    if (!tools[recipe.tool]) throw new Error(`${file}: ${name} names the unknown tool ${recipe.tool}.`);
    return {
      ...recipe,
      ...tools[recipe.tool],
      name,
      group: basename(file, '.yml'),
      files: { ...base.files, ...recipe.files },
      env: { ...base.env, ...recipe.env },
      setup: `${base.setup}\n${recipe.setup}`,
    };
  });
}

export function loadRecipes() {
  return readdirSync(RECIPES).flatMap(readRecipeFile);
}
