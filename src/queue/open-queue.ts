import type { Clock } from '../model/time.js';
import type { Location } from '../store/database.js';
import { unusable } from '../store/database.js';
import type { Database } from '../store/tables.js';
import type { Queue } from './queue.js';
import { TableQueue } from './table-queue.js';

export async function openQueue(db: Database, options: Location & { now: Clock }): Promise<Queue> {
  if (!options.databaseUrl) return new TableQueue(db, options.now);
  try {
    return await (await import('./boss-queue.js')).BossQueue.start(db, options.now, options.databaseUrl);
  } catch (error) {
    await db.destroy();
    throw unusable(options, error);
  }
}
