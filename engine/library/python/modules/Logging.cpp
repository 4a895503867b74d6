#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/modules/Calendar.h"
#include "engine/library/python/modules/Modules.h"

#include <set>

/// `logging` and `warnings`.
namespace stagelight::py {
namespace {

constexpr auto levelNames =
    std::to_array<std::string_view>({"NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"});
constexpr std::int64_t levelStep = 10;

/// The driver's, or a task's, which starts afresh as a Python worker does.
struct LoggingSetup {
    std::map<std::string, std::int64_t, std::less<>> levels{{"root", 3 * levelStep}};
    std::multimap<std::string, Value, std::less<>> handlers; ///< By the name of their logger.
    std::int64_t disabledUpTo = -1;

    bool hidesWarnings = false;
    std::set<std::string> warned;
};

LoggingSetup &loggingSetup() {
    return Runtime::current().state<LoggingSetup>();
}

const Type &loggerType();

/// Holds its name.
class Logger final : public Holder<Logger, 1> {
public:
    const Type *type() const override { return &loggerType(); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
};

const Type &handlerType();
const Type &formatterType();

/// Holds a format and a format for times; either may be None.
class Formatter final : public Holder<Formatter, 2> {
public:
    const Type *type() const override { return &formatterType(); }
};

/// Holds its stream, its level and its formatter.
class Handler final : public Holder<Handler, 3> {
public:
    const Type *type() const override { return &handlerType(); }
};

Value makeHandler(const Value &stream, Value formatter = Formatter::of({Value::none(), Value::none()})) {
    return Handler::of({stream.isNone() ? consoleStream(ConsoleStream::Error) : stream, Value::integer(0),
                        std::move(formatter)});
}

Value openLog(const Value &path, const Value &mode) {
    return callWith(python().builtin("open"), path, mode);
}

std::string_view parentLogger(std::string_view name) {
    return name.find('.') == std::string_view::npos ? "root" : name.substr(0, name.rfind('.'));
}

std::int64_t levelFrom(const Value &level) {
    if (!level.isString()) {
        return toIndex(level);
    }
    const auto *name =
        std::ranges::find(levelNames, level.asString() == "WARN" ? "WARNING" : level.asString());
    if (name == levelNames.end()) {
        fail("ValueError", "Unknown level: " + repr(level));
    }
    return (name - levelNames.begin()) * levelStep;
}

/// A logger without a level of its own has that of the nearest one above it.
std::int64_t levelOf(std::string_view name) {
    const auto &levels = loggingSetup().levels;
    for (;; name = parentLogger(name)) {
        if (const auto found = levels.find(name);
            found != levels.end() && (found->second != 0 || name == "root")) {
            return found->second;
        }
    }
}

Value configureLogging(const Call *call) {
    LoggingSetup &setup = loggingSetup();
    if (setup.handlers.contains("root") && !(call && flagOr(*call, 6, false))) {
        return Value::none();
    }
    const auto argument = [&](std::size_t index, const Value &otherwise) {
        return call && call->given(index) ? (*call)[index] : otherwise;
    };
    if (call) {
        refuseArguments(*call, {7, 8});
    }
    setup.levels["root"] = levelFrom(argument(0, Value::integer(setup.levels["root"])));
    const Value path = argument(4, Value::none());
    const Value format = argument(1, Value::string("%(levelname)s:%(name)s:%(message)s"));
    setup.handlers.erase("root");
    setup.handlers.emplace("root", makeHandler(path.isNone() ? argument(3, Value::none())
                                                             : openLog(path, argument(5, Value::string("a"))),
                                               Formatter::of({format, argument(2, Value::none())})));
    return Value::none();
}

/// The logger's own and those above it. With none, warnings and worse go to standard error.
std::vector<Value> handlersOf(std::string_view name) {
    std::vector<Value> found;
    for (bool more = true; more; name = parentLogger(name)) {
        const auto [first, last] = loggingSetup().handlers.equal_range(name);
        std::transform(first, last, std::back_inserter(found),
                       [](const auto &entry) { return entry.second; });
        more = name != "root";
    }
    if (found.empty()) {
        found.push_back(makeHandler(Value::none()));
        found.back().as<Handler>().held[1] = Value::integer(3 * levelStep);
    }
    return found;
}

void writeLog(const Handler &handler, const Ref<Dict> &record) {
    const auto &[format, timeFormat] = handler.held[2].as<Formatter>().held;
    const std::int64_t micros = microsNow();
    const CivilTime now = checkedTimeAt(micros + localOffsetAt(micros));
    record->table()[Value::string("asctime")] = Value::string(
        timeFormat.isNone() ? formatTime(now, "%F %T,%f").substr(0, 23) : formatTime(now, str(timeFormat)));
    std::string line;
    if (raises("KeyError",
               [&] { line = percentFormat(format.isNone() ? "%(message)s" : str(format), record); })) {
        unsupported("a logging format with fields other than name, levelname, levelno, message and asctime");
    }
    invoke("write", {handler.held[0], Value::string(line + "\n")});
}

template <std::size_t Level>
Value logMessage(Call &call) {
    const bool isMethod = call.native.owner != nullptr;
    const Value name = isMethod ? call.self<Logger>().held[0] : Value::string("root");
    if (!isMethod) {
        configureLogging(nullptr);
    }
    const LoggingSetup &setup = loggingSetup();
    if (std::cmp_less(Level * levelStep, levelOf(name.asString())) ||
        std::cmp_less_equal(Level * levelStep, setup.disabledUpTo)) {
        return Value::none();
    }
    const std::string message = str(call[isMethod ? 1 : 0]);
    const Ref<Dict> record = make<Dict>();
    record->table()[Value::string("name")] = name;
    record->table()[Value::string("levelname")] = Value::string(levelNames[Level]);
    record->table()[Value::string("levelno")] = sizeValue(Level * levelStep);
    record->table()[Value::string("message")] =
        Value::string(call.rest.empty() ? message : percentFormat(message, Tuple::of(call.rest)));
    for (const Value &handler : handlersOf(name.asString())) {
        if (std::cmp_greater_equal(Level * levelStep, handler.as<Handler>().held[1].asInteger())) {
            writeLog(handler.as<Handler>(), record);
        }
    }
    return Value::none();
}

auto loggingFunctions() {
    constexpr std::string_view parameters = "msg, *values, exc_info?";
    return std::to_array<NativeSpec>({
        withEffects({"debug", parameters, "Logs a detail.", "", logMessage<1>}),
        withEffects({"info", parameters, "Logs progress.", "", logMessage<2>}),
        withEffects({"warning", parameters, "Logs something unexpected.", "", logMessage<3>}),
        withEffects({"warn", parameters, "An older name for warning.", "", logMessage<3>}),
        withEffects({"error", parameters, "Logs a failure.", "", logMessage<4>}),
        withEffects(
            {"exception", parameters, "Logs a failure, without a traceback here.", "", logMessage<4>}),
        withEffects({"critical", parameters, "Logs a failure that ends the program.", "", logMessage<5>}),
    });
}

const Type &loggerType() {
    static const Type &type = []() -> const Type & {
        Type &logger = builtinType({
            .name = "logging.Logger",
            .methods = {withEffects({"setLevel", "level", "Sets the least serious level that is logged.", "",
                                     [](Call &call) {
                                         loggingSetup().levels[str(call.self<Logger>().held[0])] =
                                             levelFrom(call[1]);
                                         return Value::none();
                                     }}),
                        withEffects({"addHandler", "hdlr", "Adds a place for its messages to go.", "",
                                     [](Call &call) {
                                         call.object<Handler>(1, "a handler");
                                         loggingSetup().handlers.emplace(str(call.self<Logger>().held[0]),
                                                                         call[1]);
                                         return Value::none();
                                     }}),
                        property("name", "Its name.",
                                 [](Call &call) { return call.self<Logger>().held[0]; })},
            .lacking = "addFilter disabled fatal getChild getEffectiveLevel handlers hasHandlers "
                       "isEnabledFor level log parent propagate removeHandler",
        });
        addMethods(logger, loggingFunctions());
        return logger;
    }();
    return type;
}

const Type &formatterType() {
    static const Type &type =
        builtinType({.name = "logging.Formatter", .lacking = "format formatException formatTime"});
    return type;
}

const Type &handlerType() {
    static const Type &type = builtinType({
        .name = "logging.Handler",
        .methods = {withEffects({"setLevel", "level", "Sets the least serious level that it writes.", "",
                                 [](Call &call) {
                                     call.self<Handler>().held[1] = Value::integer(levelFrom(call[1]));
                                     return Value::none();
                                 }}),
                    withEffects({"setFormatter", "fmt", "Sets how it writes a message.", "",
                                 [](Call &call) {
                                     call.self<Handler>().held[2] =
                                         Value(call.object<Formatter>(1, "a Formatter"));
                                     return Value::none();
                                 }})},
        .lacking = "addFilter close emit flush level stream",
    });
    return type;
}

/// Filters only decide what reaches standard error, so any that ignores some warnings hides them all.
Value filterWarnings(Call &call) {
    if (call.text(0) == "error") {
        unsupported("turning warnings into errors");
    }
    loggingSetup().hidesWarnings = call.text(0) == "ignore";
    return Value::none();
}

} // namespace

void defineLogging(StandardModule &module) {
    module.hasEffects = true;
    for (const std::string_view name : levelNames) {
        module.add(name, Value::integer(levelFrom(Value::string(name))));
    }
    module.add("WARN", module.attribute(Value::string("WARNING")));
    module.add("FATAL", module.attribute(Value::string("CRITICAL")));
    for (const NativeSpec &function : loggingFunctions()) {
        module.addFunctions({function});
    }
    module.addFunctions({
        withEffects({"basicConfig",
                     "*, level?, format?, datefmt?, stream?, filename?, filemode?, force?, handlers?, style?",
                     "Sets what is logged, how and where.", "",
                     [](Call &call) { return configureLogging(&call); }}),
        withEffects({"disable", "level?", "Silences every logger, up to and with this level.", "",
                     [](Call &call) {
                         loggingSetup().disabledUpTo = call.given(0) ? levelFrom(call[0]) : INT64_MAX;
                         return Value::none();
                     }}),
        {"Formatter", "fmt?, datefmt?", "Says how a handler writes a message.", "",
         [](Call &call) {
             return Formatter::of({call.valueOr(0, Value::none()), call.valueOr(1, Value::none())});
         }},
        {"StreamHandler", "stream?", "A handler that writes to a stream, or to standard error.", "",
         [](Call &call) { return makeHandler(call.valueOr(0, Value::none())); }},
        withEffects(
            {"FileHandler", "filename, mode?", "A handler that writes to a file.", "",
             [](Call &call) { return makeHandler(openLog(call[0], call.valueOr(1, Value::string("a")))); }}),
        {"getLogger", "name?", "The logger of this name.", "",
         [](Call &call) { return Logger::of({Value::string(textOr(call, 0, "root"))}); }},
    });
}

void defineWarnings(StandardModule &module) {
    module.hasEffects = true;
    module.addFunctions({
        withEffects(
            {"filterwarnings", "action, *which, **named", "Hides or shows warnings.", "", filterWarnings}),
        withEffects(
            {"simplefilter", "action, *which, **named", "Hides or shows warnings.", "", filterWarnings}),
        withEffects({"warn", "message, category?, stacklevel?", "Writes a warning, once.", "",
                     [](Call &call) {
                         const std::string line = fmt::format(
                             "{}: {}\n",
                             call.given(1) ? call.object<Type>(1, "a class").name() : "UserWarning",
                             str(call[0]));
                         if (!loggingSetup().hidesWarnings && loggingSetup().warned.insert(line).second) {
                             Runtime::current().console.error(line);
                         }
                         return Value::none();
                     }}),
    });
}

} // namespace stagelight::py
