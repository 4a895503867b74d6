#include "engine/library/python/Classes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace stagelight::py {
namespace {

/// Each exception with its direct subclasses. A name with a module is not a built-in name.
constexpr auto exceptionFamilies = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"BaseException", "Exception GeneratorExit KeyboardInterrupt SystemExit"},
    {"Exception",
     "ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError "
     "NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemError "
     "TypeError ValueError Warning re.error _csv.Error"},
    {"ArithmeticError", "FloatingPointError OverflowError ZeroDivisionError"},
    {"AttributeError", "dataclasses.FrozenInstanceError"},
    {"ImportError", "ModuleNotFoundError"},
    {"LookupError", "IndexError KeyError"},
    {"NameError", "UnboundLocalError"},
    {"OSError",
     "BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError "
     "IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError "
     "io.UnsupportedOperation urllib.error.URLError requests.exceptions.RequestException"},
    {"urllib.error.URLError", "urllib.error.HTTPError"},
    {"requests.exceptions.RequestException",
     "requests.exceptions.ConnectionError requests.exceptions.HTTPError "
     "requests.exceptions.MissingSchema requests.exceptions.Timeout"},
    {"ConnectionError", "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError"},
    {"RuntimeError", "NotImplementedError RecursionError"},
    {"SyntaxError", "IndentationError"},
    {"IndentationError", "TabError"},
    {"ValueError", "UnicodeError json.decoder.JSONDecodeError statistics.StatisticsError"},
    {"UnicodeError", "UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError"},
    {"Warning",
     "BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning "
     "ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning"},
});

/// Empty for BaseException and for a name that Python does not define.
std::string_view parentException(std::string_view name) {
    const auto family =
        std::ranges::find_if(exceptionFamilies, [&](const auto &row) { return isAmong(name, row.second); });
    return family == exceptionFamilies.end() ? "" : family->first;
}

class Exception final : public Instance {
public:
    using Instance::Instance;

    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const Ref<Exception> exception = make<Exception>();
            exception->readState(in);
            exception->arguments = in.read();
            exception->message = in.read();
            return exception;
        });
        writeState(out);
        out.write(arguments);
        out.write(message);
    }

    Value arguments = makeTuple();
    Value message; ///< Unbound if it follows from the arguments.
    std::string hint;
};

Value exceptionText(Call &call) {
    const Exception &exception = call.self<Exception>();
    const std::span<const Value> arguments = itemsOf(exception.arguments);
    if (exception.message.isBound()) {
        return exception.message;
    }
    if (arguments.size() == 2 && isInstance(call[0], pythonExceptionType("OSError"))) {
        return Value::string(fmt::format("[Errno {}] {}", str(arguments[0]), str(arguments[1])));
    }
    if (arguments.size() != 1) {
        return Value::string(arguments.empty() ? "" : repr(exception.arguments));
    }
    return isInstance(call[0], pythonExceptionType("KeyError")) ? Value::string(repr(arguments[0]))
                                                                : strValue(arguments[0]);
}

void addExceptionMethods(Type &base) {
    addMethods(base, {
                         staticMethod(special("__new__", "cls, *arguments, **keywords",
                                              [](Call &call) -> Value {
                                                  const Ref<Exception> exception = make<Exception>(
                                                      Value(call.object<Class>(0, "a class")));
                                                  exception->arguments = Tuple::of(call.rest);
                                                  return exception;
                                              })),
                         special("__init__", "*arguments",
                                 [](Call &call) {
                                     call.self<Exception>().arguments = Tuple::of(call.rest);
                                     return Value::none();
                                 }),
                         special("__str__", "", exceptionText),
                         special("__repr__", "",
                                 [](Call &call) {
                                     return Value::string(
                                         fmt::format("{}({})", typeName(call[0]),
                                                     reprList(itemsOf(call.self<Exception>().arguments))));
                                 }),
                         property("args", "What the exception was made with.",
                                  [](Call &call) { return call.self<Exception>().arguments; }),
                     });
    base.lacking = wordsOf("add_note with_traceback __cause__ __context__ __traceback__");
}

const Type &defineException(std::string_view name) {
    const bool isRoot = name == "BaseException";
    const std::string_view parentName = parentException(name);
    const Type &parent =
        isRoot ? pythonObjectType() : pythonExceptionType(parentName.empty() ? "Exception" : parentName);
    std::vector<Ref<const Type>> ancestors = parent.ancestors();
    ancestors.emplace(ancestors.begin(), parent);
    if (name == "io.UnsupportedOperation") {
        ancestors.emplace(ancestors.begin() + 1, pythonExceptionType("ValueError"));
    }
    const std::size_t dot = name.rfind('.');
    Type &type = forever(make<Class>(std::string(name.substr(dot + 1)), std::move(ancestors))).as<Type>();
    if (dot != std::string_view::npos) {
        type.members[Value::string("__module__")] = forever(Value::string(name.substr(0, dot)));
    }
    if (isRoot) {
        addExceptionMethods(type);
    }
    type.lacking = name == "OSError"         ? wordsOf("errno strerror filename filename2")
                   : name == "UnicodeError"  ? wordsOf("encoding object start end reason")
                   : name == "StopIteration" ? wordsOf("value")
                                             : type.lacking;
    return type;
}

} // namespace

const Type *builtinException(std::string_view name) {
    if (name == "IOError" || name == "EnvironmentError") {
        name = "OSError";
    }
    return name == "BaseException" || !parentException(name).empty() ? &pythonExceptionType(name) : nullptr;
}

std::vector<std::string> builtinExceptionNames() {
    std::vector<std::string> names;
    for (const auto &[parent, children] : exceptionFamilies) {
        for (const std::string_view name : wordsOf(children)) {
            if (name.find('.') == std::string_view::npos) {
                names.emplace_back(name);
            }
        }
    }
    return names;
}

Value exceptionFor(const ProgramError &error) {
    if (error.exception.isBound()) {
        return error.exception;
    }
    const Ref<Exception> exception = make<Exception>(Value(pythonExceptionType(error.diagnostic.name)));
    exception->message = Value::string(error.diagnostic.message);
    exception->arguments = error.diagnostic.message.empty() ? makeTuple() : makeTuple(exception->message);
    exception->hint = error.diagnostic.hint;
    return exception;
}

ProgramError errorFor(const Value &exception) {
    const Value raised = exception.tryAs<Class>() ? callWith(exception) : exception;
    const auto *own = raised.tryAs<Exception>();
    if (!own) {
        fail("TypeError", "exceptions must derive from BaseException",
             "For example: raise ValueError('what went wrong')");
    }
    if (isInstance(raised, pythonExceptionType("SystemExit"))) {
        exitProgram(itemsOf(own->arguments).empty() ? Value::none() : itemsOf(own->arguments).front());
    }
    return ProgramError({.name = shownTypeName(raised), .message = str(raised), .hint = own->hint}, raised);
}

bool raises(std::string_view name, const std::function<void()> &action) {
    try {
        action();
        return false;
    } catch (const ProgramError &error) {
        if (!error.isCatchable() || !isInstance(exceptionFor(error), pythonExceptionType(name))) {
            throw;
        }
        return true;
    }
}

void failWith(std::string_view name, const std::vector<Value> &arguments, const std::string &message,
              std::string hint, std::initializer_list<std::pair<std::string_view, Value>> attributes) {
    const Ref<Exception> exception = make<Exception>(Value(pythonExceptionType(name)));
    exception->arguments = Tuple::of(arguments);
    exception->message = Value::string(message);
    exception->hint = std::move(hint);
    for (const auto &[attribute, value] : attributes) {
        exception->attributes[Value::string(attribute)] = value;
    }
    throw errorFor(exception);
}

void failOnKey(const Value &key, std::string hint) {
    failWith("KeyError", {key}, repr(key), std::move(hint));
}

void exitProgram(const Value &code) {
    if (!code.isNone() && !code.isInteger()) {
        Runtime::current().console.error(str(code) + "\n");
    }
    throw ProgramExit{code.isNone() ? 0 : code.isInteger() ? static_cast<int>(code.asInteger()) : 1};
}

} // namespace stagelight::py

namespace stagelight {

const Type &pythonExceptionType(std::string_view name) {
    static std::recursive_mutex mutex;
    static std::map<std::string, const Type *, std::less<>> defined;
    const std::scoped_lock lock(mutex);
    auto found = defined.find(name);
    if (found == defined.end()) {
        found = defined.emplace(name, &py::defineException(name)).first;
    }
    return *found->second;
}

} // namespace stagelight
