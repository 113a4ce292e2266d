export { respond as POST } from '../../../respond.js';
