// The methods of a SparkConf, a SparkSession and its builder.

#include "engine/api/Driver.h"
#include "engine/api/SparkMethods.h"
#include "engine/value/Dict.h"

namespace stagelight {
namespace {

Conf &confOf(const SparkCall &c) {
    return c.self<ConfObject>().conf;
}

std::string settingText(const Value &value) {
    return value.is(Kind::Bool) ? (value.asBool() ? "true" : "false")
                                : Runtime::current().language.toText(value);
}

Value setTo(SparkCall &c, const std::string &key, const Value &value) {
    confOf(c)[key] = settingText(value);
    return c.call[0];
}

Value setMaster(SparkCall &c) {
    return setTo(c, "spark.master", c.call[1]);
}

Value setAppName(SparkCall &c) {
    return setTo(c, "spark.app.name", c.call[1]);
}

Value setAll(SparkCall &c) {
    for (const Value &item : Runtime::current().language.collect(c.call[1])) {
        std::array<Value, 2> pair;
        Runtime::current().language.unpack(item, pair);
        setTo(c, settingText(pair[0]), pair[1]);
    }
    return c.call[0];
}

Value getSetting(SparkCall &c) {
    const auto found = confOf(c).find(c.text("key"));
    if (found != confOf(c).end()) {
        return Value::string(found->second);
    }
    if (!c.call.has(2) && c.self<ConfObject>().isOfSession) {
        if (c.text("key").starts_with("spark.")) {
            unsupported("Spark's default for " + c.text("key"), "Set it first, or pass a default to get.");
        }
        fail("NoSuchElementException", "[SQL_CONF_NOT_FOUND] " + c.text("key") + " has not been set.",
             "Set it first, or pass a default to get.");
    }
    if (!c.isPython() && !c.call.has(2)) {
        fail("NoSuchElementException", c.text("key"));
    }
    return c.call.valueOr(2, Value::none());
}

Value configure(SparkCall &c) {
    const Value other = c.has("conf") ? c.raw("conf") : c.raw("key");
    if (const auto *given = other.tryAs<ConfObject>()) {
        for (const auto &[key, value] : given->conf) {
            confOf(c)[key] = value;
        }
        return c.call[0];
    }
    if (const Value map = c.has("map") ? c.raw("map") : c.raw("key"); map.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : map.as<Dict>().table()) {
            setTo(c, settingText(entry.key), entry.value);
        }
        return c.call[0];
    }
    if (!c.has("key") || !c.raw("value").isBound()) {
        fail("TypeError", "config needs a key and a value, or a SparkConf");
    }
    return setTo(c, c.text("key"), c.raw("value"));
}

} // namespace

const MethodTable &confMethods() {
    constexpr const char *same = SparkMethod::same;
    static const MethodTable table{
        {"set", "key, value", same, "Sets one setting.", "",
         [](SparkCall &c) {
             const Value self = setTo(c, c.text("key"), c.raw("value"));
             return self.as<ConfObject>().isOfSession ? c.nothing() : self;
         }},
        {"setIfMissing", "key, value", same, "Sets one setting, unless it has a value.", "",
         [](SparkCall &c) {
             return confOf(c).contains(c.text("key")) ? c.call[0] : setTo(c, c.text("key"), c.raw("value"));
         }},
        {"setMaster", "value", same, "Says where to run, such as local[4].", "", setMaster},
        {"setAppName", "value", same, "Names the application.", "", setAppName},
        {"setAll", "pairs", same, "Sets several settings.", "", setAll},
        {"get", "key, defaultValue?", same, "Reads one setting.", "", getSetting},
        {"contains", "key", same, "Whether a setting has a value.", "",
         [](SparkCall &c) { return Value::boolean(confOf(c).contains(c.text("key"))); }},
        {"getAll", "", same, "Every setting, as pairs.", "",
         [](SparkCall &c) {
             std::vector<Value> pairs;
             for (const auto &[key, value] : confOf(c)) {
                 pairs.push_back(makeTuple(Value::string(key), Value::string(value)));
             }
             return c.array(std::move(pairs));
         }},
    };
    return table;
}

const MethodTable &builderMethods() {
    constexpr const char *same = SparkMethod::same;
    static const MethodTable table{
        {"master", "master", same, "Says where to run, such as local[4].", "", setMaster},
        {"appName", "name", same, "Names the application.", "", setAppName},
        {"config", "key?, value?, conf?, *, map?", "key, value?",
         "Sets one setting, or all of a SparkConf's or a map's.", "", configure},
        {"enableHiveSupport", "", same, "Changes nothing for a program without Hive tables.", "",
         [](SparkCall &c) { return c.call[0]; }},
        {"getOrCreate", "", same, "The running session, or a new one with these settings.", "",
         [](SparkCall &c) -> Value {
             return make<ContextObject>(*c.binding.sessionType,
                                        Driver::current().getOrCreateSession(confOf(c)));
         }},
    };
    return table;
}

const MethodTable &sessionMethods() {
    constexpr const char *same = SparkMethod::same;
    constexpr const char *attribute = SparkMethod::attribute;
    static const MethodTable table{
        {"sparkContext", attribute, same, "Its SparkContext, which makes RDDs.", "",
         [](SparkCall &c) -> Value { return make<ContextObject>(*c.binding.contextType, c.session()); }},
        {"version", attribute, same, "The version of Spark whose behaviour this follows.", "",
         [](SparkCall &) { return Value::string(sparkVersion); }},
        {"conf", attribute, same, "The settings that can change while it runs.", "",
         [](SparkCall &c) -> Value {
             c.session();
             const Ref<ConfObject> &own = c.self<ContextObject>().ownConf;
             return own ? own : Driver::current().runtimeConf;
         }},
        {"newSession", "", same, "Another session on this SparkContext, with its own views and settings.", "",
         [](SparkCall &c) -> Value {
             return make<ContextObject>(*c.binding.sessionType, c.session(),
                                        Driver::startingConf(c.session()->conf));
         }},
        {"stop", "", same, "Ends the session and its SparkContext.", "", stopContext},
        {"close", nullptr, "", "The same as stop.", "", stopContext},
        {"__enter__", "", nullptr, "Starts a with block.", "", [](SparkCall &c) { return c.call[0]; }},
        {"__exit__", "*error", nullptr, "Ends the session at the end of a with block.", "", stopContext},
    };
    return table;
}

} // namespace stagelight
