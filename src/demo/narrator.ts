/** Tells what happened, and shows what the bot posted. */
export type Narrator = (event: string, posted?: string) => void;
