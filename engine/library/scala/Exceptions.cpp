// The JVM's exceptions. An error is raised under a full name, and gets an object only if a program catches
// it.

#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Library.h"

#include <mutex>

namespace stagelight::scalalib {
namespace {

/// Each full name, after its parent's simple name.
constexpr auto exceptionFamily = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Throwable", "java.lang.Exception"},
    {"Throwable", "java.lang.Error"},
    {"Throwable", "scala.util.control.ControlThrowable"},
    {"ControlThrowable", "scala.util.control.BreakControl"},
    {"Error", "java.lang.AssertionError"},
    {"Error", "java.lang.VirtualMachineError"},
    {"Error", "scala.NotImplementedError"},
    {"VirtualMachineError", "java.lang.StackOverflowError"},
    {"VirtualMachineError", "java.lang.OutOfMemoryError"},
    {"Exception", "java.lang.RuntimeException"},
    {"Exception", "java.lang.InterruptedException"},
    {"Exception", "java.io.IOException"},
    {"Exception", "java.text.ParseException"},
    {"IOException", "java.io.FileNotFoundException"},
    {"IOException", "java.io.EOFException"},
    {"IOException", "java.io.UnsupportedEncodingException"},
    {"IOException", "java.nio.charset.MalformedInputException"},
    {"RuntimeException", "java.lang.ArithmeticException"},
    {"RuntimeException", "java.lang.ClassCastException"},
    {"RuntimeException", "java.lang.IllegalArgumentException"},
    {"RuntimeException", "java.lang.IllegalStateException"},
    {"RuntimeException", "java.lang.IndexOutOfBoundsException"},
    {"RuntimeException", "java.lang.NullPointerException"},
    {"RuntimeException", "java.lang.UnsupportedOperationException"},
    {"RuntimeException", "java.util.NoSuchElementException"},
    {"RuntimeException", "java.time.DateTimeException"},
    {"RuntimeException", "scala.MatchError"},
    {"DateTimeException", "java.time.format.DateTimeParseException"},
    {"IllegalArgumentException", "java.lang.NumberFormatException"},
    {"IllegalArgumentException", "java.util.regex.PatternSyntaxException"},
    {"IllegalArgumentException", "java.util.IllegalFormatConversionException"},
    {"IllegalArgumentException", "java.util.MissingFormatArgumentException"},
    {"IllegalArgumentException", "java.util.UnknownFormatConversionException"},
    {"IllegalArgumentException", "java.nio.charset.UnsupportedCharsetException"},
    {"IndexOutOfBoundsException", "java.lang.ArrayIndexOutOfBoundsException"},
    {"IndexOutOfBoundsException", "java.lang.StringIndexOutOfBoundsException"},
});

std::string_view lastPart(std::string_view dotted) {
    return dotted.substr(dotted.rfind('.') + 1);
}

std::string fullNameOf(const Type &type) {
    const Value *qualified = type.members.find(Value::string("<name>"));
    return qualified ? textOf(*qualified) : type.name();
}

/// Takes a message, a cause, or both. Argument `first` is the first of them.
Value initializeException(const Value &exception, const Call &call, std::size_t first) {
    const Value given = call.valueOr(first, Value::none());
    const bool isCause = given.is(Kind::Other);
    fieldOf(exception, "<message>") = given.isNone() ? given : Value::string(textOf(given));
    fieldOf(exception, "<cause>") = isCause ? given : call.valueOr(first + 1, Value::none());
    return exception;
}

Type &asException(Type &type, std::string_view fullName) {
    type.members[Value::string("<name>")] = forever(Value::string(fullName));
    setConstructor(type, "message?, cause?", [](Call &call) {
        return initializeException(makeInstance(*call.native.owner, {}), call, 0);
    });
    return type;
}

using ExceptionTypes = std::map<std::string, const Type *, std::less<>>;

const ExceptionTypes &commonExceptions() {
    static const auto *const types = [] {
        Type &root = libraryType(
            "Throwable",
            {
                method("<init>", "message?, cause?",
                       [](Call &call) { return initializeException(call[0], call, 1); }),
                method("getMessage", "", [](Call &call) { return fieldOf(call[0], "<message>"); }),
                method("getLocalizedMessage", "",
                       [](Call &call) { return scalaMember(call[0], "getMessage"); }),
                method("getCause", "", [](Call &call) { return fieldOf(call[0], "<cause>"); }),
                method("toString", "",
                       [](Call &call) {
                           const Value message = scalaMember(call[0], "getMessage");
                           return Value::string(fullNameOf(scala().typeOf(call[0])) +
                                                (message.isNone() ? "" : ": " + textOf(message)));
                       }),
                effect("printStackTrace", "",
                       [](Call &call) { return scalaCall(consoleWriter(true), "println", call[0]); }),
            },
            "getStackTrace initCause addSuppressed getSuppressed");
        auto *made = new ExceptionTypes{{"Throwable", &asException(root, "java.lang.Throwable")}};
        for (const auto &[parent, name] : exceptionFamily) {
            made->emplace(lastPart(name), &asException(libraryType(std::string(lastPart(name)), {}, {},
                                                                   {made->find(parent)->second}),
                                                       name));
        }
        return made;
    }();
    return *types;
}

Value breakOut(Call & /*call*/) {
    fail("scala.util.control.BreakControl", "break is not inside breakable",
         "Put breakable { ... } around the loop.");
}

Value runBreakable(Call &call) {
    try {
        force(call[0]);
    } catch (const ProgramError &error) {
        if (error.diagnostic.name != "scala.util.control.BreakControl") {
            throw;
        }
    }
    return Value::unit();
}

} // namespace

const Type *knownException(std::string_view simpleName) {
    const auto found = commonExceptions().find(simpleName);
    return found == commonExceptions().end() ? nullptr : found->second;
}

void addExceptions(Module &package) {
    for (const auto &[name, type] : commonExceptions()) {
        if (fullNameOf(*type) == package.name + '.' + name) {
            package.add(name, Value(*type));
        }
    }
}

Value exceptionObjectFor(const ProgramError &error) {
    if (error.exception.isBound()) {
        return error.exception;
    }
    const Diagnostic &diagnostic = error.diagnostic;
    const bool isOverflow = diagnostic.name == "RecursionError";
    return makeInstance(scalaExceptionType(isOverflow ? "StackOverflowError" : diagnostic.name),
                        {{"<message>", isOverflow ? Value::none() : Value::string(diagnostic.message)},
                         {"<cause>", Value::none()}});
}

ProgramError errorForException(const Value &exception) {
    const Type &type = scala().typeOf(exception);
    if (!type.isSubtypeOf(*knownException("Throwable"))) {
        failToCompile("type mismatch: found " + type.name() + ", required Throwable",
                      R"(Throw an exception: throw new Exception("why").)");
    }
    const Value message = scalaMember(exception, "getMessage");
    return ProgramError({.name = fullNameOf(type), .message = message.isNone() ? "" : textOf(message)},
                        exception);
}

bool isNonFatal(const Value &exception) {
    const auto is = [&](std::string_view name) {
        return scala().typeOf(exception).isSubtypeOf(*knownException(name));
    };
    return is("Throwable") && !is("VirtualMachineError") && !is("ControlThrowable") &&
           !is("InterruptedException");
}

void addControl(Module &package) {
    package.add(
        "NonFatal",
        Value(libraryModule(
            "NonFatal",
            {
                method("apply", "t", [](Call &call) { return Value::boolean(isNonFatal(call[0])); }),
                method("unapply", "t",
                       [](Call &call) { return makeOption(isNonFatal(call[0]) ? call[0] : Value()); }),
            })));
    Module &breaks =
        libraryModule("Breaks", {effect("break", "", breakOut), method("breakable", "=>op", runBreakable)});
    breaks.addFunctions({method("<new>", "", [](Call &) {
        return scalaPackage("scala.util.control").object().attribute(Value::string("Breaks"));
    })});
    package.add("Breaks", Value(breaks));
}

} // namespace stagelight::scalalib

namespace stagelight {

const Type &scalaExceptionType(std::string_view fullName) {
    if (const Type *common = scalalib::knownException(scalalib::lastPart(fullName))) {
        return *common;
    }
    static std::mutex mutex;
    static auto *const others = new scalalib::ExceptionTypes;
    const std::scoped_lock lock(mutex);
    const Type *&type = (*others)[std::string(fullName)];
    if (!type) {
        type = &scalalib::asException(scalalib::libraryType(std::string(scalalib::lastPart(fullName)), {}, {},
                                                            {scalalib::knownException("Exception")}),
                                      fullName);
    }
    return *type;
}

} // namespace stagelight
