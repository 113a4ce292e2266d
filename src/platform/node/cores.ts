import { availableParallelism } from 'node:os';

export const getCoreCount = (): number => availableParallelism();
