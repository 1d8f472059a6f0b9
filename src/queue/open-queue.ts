import type { Clock } from '../model/time.js';
import type { Database } from '../store/tables.js';
import { Queue } from './queue.js';

export const openQueue = async (db: Database, { now }: { now: Clock }): Promise<Queue> => new Queue(db, now);
