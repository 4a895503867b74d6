// Printing, reading input, and the rest of System and sys.

#include "engine/library/Waiting.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Writers.h"
#include "engine/value/Text.h"

namespace stagelight::scalalib {
namespace {

const Type &writerType();

class TextWriter final : public Object {
public:
    enum class Target : std::uint8_t { Output, Error, File };
    explicit TextWriter(Target target, std::unique_ptr<std::ostream> file = nullptr)
        : target(target), file(std::move(file)) {}

    Value write(std::string_view text) const {
        if (target != Target::File) {
            const Console &console = Runtime::current().console;
            (target == Target::Output ? console.output : console.error)(text);
        } else if (!file || !(*file << text)) {
            fail("java.io.IOException", file ? "the file could not be written" : "Stream closed");
        }
        return Value::unit();
    }
    Value flush(bool closes) {
        if (file && !file->flush()) {
            fail("java.io.IOException", "the file could not be written");
        }
        if (file && closes) {
            file.reset();
        }
        return Value::unit();
    }

    const Type *type() const override { return &writerType(); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }

private:
    Target target;
    std::unique_ptr<std::ostream> file;
};

/// print, println and printf, told apart by name, as methods of a writer or as functions.
Value printNamed(Call &call) {
    const std::string_view name = call.native.spec.name;
    const std::size_t first = call.native.isMethod() ? 1 : 0;
    const Value writer = first > 0 ? call[0] : consoleWriter(false);
    std::string text = name == "printf"  ? javaFormat(call.text(first), call.rest)
                       : call.has(first) ? textOf(call[first])
                                         : "";
    return writer.as<TextWriter>().write(name == "println" || name == "newLine" ? text += '\n' : text);
}

const Type &writerType() {
    static const Type &type =
        libraryType("Writer",
                    {
                        effect("print", "x", printNamed),
                        effect("println", "x?", printNamed),
                        effect("printf", "format, *args", printNamed),
                        effect("write", "s", printNamed),
                        effect("newLine", "", printNamed),
                        effect("append", "s",
                               [](Call &call) {
                                   printNamed(call);
                                   return call[0];
                               }),
                        effect("flush", "", [](Call &call) { return call.self<TextWriter>().flush(false); }),
                        effect("close", "", [](Call &call) { return call.self<TextWriter>().flush(true); }),
                    },
                    "format checkError");
    return type;
}

Value readInputLine(Call &call) {
    if (call.has(0)) {
        consoleWriter(false).as<TextWriter>().write(javaFormat(call.text(0), call.rest));
    }
    const std::optional<std::string> line = Runtime::current().console.readLine();
    return line ? Value::string(repairUtf8(*line)) : Value::none();
}

template <Kind Wanted>
Value readInputNumber(Call &call) {
    const Value line = readInputLine(call);
    if (line.isNone()) {
        fail("java.io.EOFException", "Console has reached end of input");
    }
    return parseNumber(line, Wanted);
}

template <class Unit>
Value clockReading(Call & /*call*/) {
    return Value::integer(
        std::chrono::duration_cast<Unit>(Runtime::current().settings.host.now().time_since_epoch()).count());
}

Value exitProgram(Call &call) {
    throw ProgramExit{call.has(0) ? static_cast<int>(call.integer(0)) : 0};
}

/// Programs set a few, such as Hadoop's home, that mean nothing here.
struct SystemProperties {
    std::map<std::string, std::string> values{
        {"line.separator", "\n"},
        {"file.separator", "/"},
        {"user.dir", Runtime::current().settings.host.files.workingFolder()}};
};

Value systemProperty(const Call &call, const Value &otherwise) {
    const auto &values = Runtime::current().state<SystemProperties>().values;
    const auto found = values.find(std::string(call.text(0)));
    return found == values.end() ? otherwise : Value::string(found->second);
}

Value sleepFor(Call &call) {
    waitFor(std::chrono::milliseconds(call.integer(0)));
    return Value::unit();
}

} // namespace

Value makeFileWriter(std::unique_ptr<std::ostream> file) {
    return make<TextWriter>(TextWriter::Target::File, std::move(file));
}

bool isWriter(const Value &value) {
    return exactly<TextWriter>(value) != nullptr;
}

Value consoleWriter(bool isError) {
    static const Value output = forever(make<TextWriter>(TextWriter::Target::Output));
    static const Value error = forever(make<TextWriter>(TextWriter::Target::Error));
    return isError ? error : output;
}

void addPrinting(Module &module) {
    module.addFunctions({effect("print", "x", printNamed), effect("println", "x?", printNamed),
                         effect("printf", "format, *args", printNamed)});
}

Value standardInput() {
    Module &input = libraryModule("StdIn", {
                                               effect("readLine", "prompt?, *args", readInputLine),
                                               effect("readInt", "", readInputNumber<Kind::Int32>),
                                               effect("readLong", "", readInputNumber<Kind::Int>),
                                               effect("readDouble", "", readInputNumber<Kind::Float>),
                                               effect("readFloat", "", readInputNumber<Kind::Float32>),
                                           });
    input.hasEffects = true;
    return Value(input);
}

Value systemObject() {
    Module &system = libraryModule(
        "System",
        {
            effect("currentTimeMillis", "", clockReading<std::chrono::milliseconds>),
            effect("nanoTime", "", clockReading<std::chrono::nanoseconds>),
            effect("exit", "status", exitProgram),
            effect("getProperty", "key, def?",
                   [](Call &call) { return systemProperty(call, call.valueOr(1, Value::none())); }),
            effect("setProperty", "key, value",
                   [](Call &call) {
                       Value old = systemProperty(call, Value::none());
                       Runtime::current().state<SystemProperties>().values[std::string(call.text(0))] =
                           call.text(1);
                       return old;
                   }),
            // A program sees no environment, so that it runs alike everywhere and learns no secrets.
            method("getenv", "name", [](Call &) { return Value::none(); }),
            method("lineSeparator", "", [](Call &) { return Value::string("\n"); }),
        });
    system.add("out", consoleWriter(false));
    system.add("err", consoleWriter(true));
    system.hasEffects = true;
    return Value(system);
}

Value threadObject() {
    Module &thread = libraryModule("Thread", {effect("sleep", "millis", sleepFor)});
    thread.hasEffects = true;
    return Value(thread);
}

void addSys(Module &package) {
    package.addFunctions({
        effect("exit", "status?", exitProgram),
        method("error", "message",
               [](Call &call) -> Value { throwJava("RuntimeException", textOf(call[0])); }),
        method("env", "", [](Call &) { return makeScalaMap({}); }),
    });
}

} // namespace stagelight::scalalib
