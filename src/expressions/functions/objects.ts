import { typeOf } from '../../model/data.js';
import { DerivedValue, ListValue } from '../../model/value.js';
import type { Builtins } from './builtin.js';

export const objectFunctions: Builtins = {
  keys: {
    takes: [1, 1],
    readsWholeValues: true,
    run(call) {
      const object = call.object(0);
      return call.listResult(object.keys().map((key) => new DerivedValue(key, object.member(key)?.place)));
    },
  },
  values: {
    takes: [1, 1],
    readsWholeValues: true,
    run(call) {
      const object = call.object(0);
      const values = new ListValue(object.members(), object.place, object.keys());
      call.frame.trace.read(values);
      return values;
    },
  },
  type: { takes: [1, 1], run: (call) => call.result(typeOf(call.value(0).data)) },
};
