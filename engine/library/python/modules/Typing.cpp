#include "engine/library/python/Classes.h"
#include "engine/library/python/modules/Modules.h"

/// `typing` and `__future__`, whose names change nothing while a program runs.
namespace stagelight::py {

void defineTyping(StandardModule &module) {
    // A subscript on a built-in class gives that class, which is all that `List[int]` needs.
    for (const std::string_view name :
         wordsOf("Any Callable Collection Counter DefaultDict Deque Dict FrozenSet Final Generator Hashable "
                 "Iterable Iterator "
                 "List Literal Mapping NoReturn Optional Self Sequence Set Tuple Type Union")) {
        module.addTypes({&builtinType({.name = name, .lacking = "__instancecheck__"})});
    }
    module.addTypes({&namedTupleMarker()});
    module.add("TYPE_CHECKING", Value::boolean(false));
    module.addFunctions({
        {"cast", "typ, val", "The value itself.", "", [](Call &call) { return call[1]; }},
        {"TypeVar", "name, *constraints, **options", "A name for any type, in annotations.", "",
         [](Call &) { return Value(pythonObjectType()); }},
    });
}

void defineFuture(StandardModule &module) {
    module.isComplete = true;
    for (const std::string_view name :
         wordsOf("absolute_import annotations division generator_stop generators nested_scopes "
                 "print_function unicode_literals with_statement")) {
        module.add(name, Value::boolean(true));
    }
}

} // namespace stagelight::py
