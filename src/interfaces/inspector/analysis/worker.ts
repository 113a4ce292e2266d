import { expose } from 'comlink';
import { Analysis } from './analysis.ts';
import './transfer.ts';

expose(new Analysis());
