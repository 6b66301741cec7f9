import assert from 'node:assert';
import { cost } from '../src/shipping.js';

describe('cost', () => {
  it('is flat for light parcels', () => assert.equal(cost(1), 5));
  it('grows for heavy ones', () => assert.equal(cost(30), 60));
});
