#include "engine/api/SharedVariables.h"

#include "engine/api/Driver.h"
#include "engine/api/SparkMethods.h"
#include "engine/eval/Attributes.h"
#include "engine/library/python/Python.h"
#include "engine/library/scala/Scala.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

struct UnpackedBroadcasts {
    std::map<int, Value> byId;
};

using Style = Accumulator::Style;

Value callAdd(SparkCall &c) {
    c.self<Accumulator>().add(c.call[1]);
    return c.nothing();
}

/// Part 0 or 1 of a Scala accumulator's (sum, count).
Value numericPart(SparkCall &c, std::size_t part) {
    const Accumulator &accumulator = c.self<Accumulator>();
    accumulator.value();
    if (accumulator.rule.style == Style::Collection) {
        failToCompile(
            fmt::format("value {} is not a member of CollectionAccumulator", c.call.native.spec.name));
    }
    return itemsOf(accumulator.state)[part];
}

} // namespace

Value Broadcast::create(const Value &value) {
    Writer writer;
    writer.writeRecord(value);
    Driver &driver = Driver::current();
    Sent &sent =
        driver.broadcasts.emplace_back(Sent{static_cast<int>(driver.broadcasts.size()), writer.take()});
    driver.noteShared(trace::DriverEvent::Kind::Broadcast, sent.id, value);
    // PySpark's driver reads its own broadcast back too.
    return make<Broadcast>(sent, Binding::current().dialect.isPython ? Value() : value);
}

const Value &Broadcast::value() {
    if (sent.isDestroyed) {
        fail("SparkException", fmt::format("Attempted to use Broadcast({}) after it was destroyed", sent.id));
    }
    if (!own.isBound()) {
        Value &unpacked = Runtime::current().state<UnpackedBroadcasts>().byId[sent.id];
        own = unpacked = unpacked.isBound() ? unpacked : Reader(sent.bytes).readRecord();
    }
    return own;
}

std::optional<std::string> Broadcast::repr() const {
    return Binding::current().dialect.isPython ? std::nullopt
                                               : std::optional(fmt::format("Broadcast({})", sent.id));
}

void Broadcast::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        return make<Broadcast>(*std::bit_cast<Sent *>(in.readPlain<std::uintptr_t>()), Value());
    });
    out.writePlain(std::bit_cast<std::uintptr_t>(&sent));
}

Accumulator::Accumulator(std::int64_t id, Rule rule, Value name, bool isInTask)
    : SparkObject(*Binding::current().accumulatorType), id(id), rule(std::move(rule)), name(std::move(name)),
      isInTask(isInTask) {}

Value Accumulator::create(Rule rule, Value start, Value name) {
    std::vector<Ref<Accumulator>> &all = Driver::current().accumulators;
    all.push_back(make<Accumulator>(std::ssize(all), std::move(rule), std::move(name), false));
    all.back()->state = std::move(start);
    Driver::current().noteShared(trace::DriverEvent::Kind::Accumulated, static_cast<int>(all.back()->id),
                                 all.back()->value(), all.back()->name);
    return all.back();
}

Value &Accumulator::current() {
    if (!isInTask) {
        return state;
    }
    Value &update = Runtime::current().state<AccumulatorUpdates>().byId[id];
    return update = update.isBound() ? update : deepCopy(rule.zero);
}

void Accumulator::add(const Value &term) {
    if (rule.style == Style::Python) {
        merge(term);
    } else if (rule.style == Style::Collection) {
        current().as<List>().items().push_back(term);
    } else if (term.isInteger() || (term.isReal() && rule.style == Style::Double)) {
        merge(makeTuple(term, Value::integer(1)));
    } else {
        failToCompile("type mismatch: this accumulator cannot add a " + scala().typeOf(term).name());
    }
}

void Accumulator::merge(const Value &update) {
    Value &total = current();
    if (rule.style == Style::Collection) {
        total.as<List>().items().insert(total.as<List>().items().end(), itemsOf(update).begin(),
                                        itemsOf(update).end());
    } else if (rule.style != Style::Python) {
        const Primitive plus = scala().binary(ast::BinaryOperator::Add);
        total = makeTuple(plus.scalar(itemsOf(total)[0], itemsOf(update)[0]),
                          plus.scalar(itemsOf(total)[1], itemsOf(update)[1]));
    } else if (rule.parameter.isBound()) {
        const std::array arguments{rule.parameter, total, update};
        total = callMethod(python(), Value::string("addInPlace"), {arguments});
    } else {
        total = python().binary(ast::BinaryOperator::Add).scalar(total, update);
    }
}

Value Accumulator::value() const {
    if (isInTask && rule.style == Style::Python) {
        fail("PySparkRuntimeError",
             "[VALUE_NOT_ACCESSIBLE] Value `Accumulator.value` cannot be accessed inside tasks.",
             "Tasks can only add to an accumulator. Read it on the driver, after an action.");
    }
    if (isInTask) {
        unsupported("reading an accumulator inside a task", "Read it on the driver, after an action.");
    }
    if (rule.style == Style::Collection) {
        return makeScalaList(state.as<List>().items());
    }
    return rule.style == Style::Python ? state : itemsOf(state)[0];
}

std::optional<std::string> Accumulator::repr() const {
    const Language &language = Runtime::current().language;
    const std::string shown = isInTask ? "?" : language.toText(value());
    if (rule.style == Style::Python) {
        return fmt::format("Accumulator<id={}, value={}>", id, shown);
    }
    const char *kind = rule.style == Style::Long     ? "Long"
                       : rule.style == Style::Double ? "Double"
                                                     : "Collection";
    return fmt::format("{}Accumulator(id: {}, name: {}, value: {})", kind, id,
                       language.toText(makeOption(name)), shown);
}

bool Accumulator::setAttribute(const Value &attribute, const Value &newValue) {
    if (attribute.asString() != "value" || !newValue.isBound()) {
        return false;
    }
    value();
    state = newValue;
    return true;
}

void Accumulator::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const auto number = in.readPlain<std::int64_t>();
        Rule copied{in.readPlain<Style>(), in.read(), in.read()};
        return make<Accumulator>(number, std::move(copied), in.read(), true);
    });
    out.writePlain(id);
    out.writePlain(rule.style);
    out.write(rule.zero);
    out.write(rule.parameter);
    out.write(name);
}

const MethodTable &broadcastMethods() {
    static const MethodTable table{
        {"value", SparkMethod::attribute, SparkMethod::same, "The value as it was broadcast.", "",
         [](SparkCall &c) { return c.self<Broadcast>().value(); }},
        {"id", nullptr, "", "Its number.", "",
         [](SparkCall &c) { return Value::integer(c.self<Broadcast>().sent.id); }},
        {"unpersist", "blocking?", SparkMethod::same,
         "Drops the tasks' copies, which are sent again when needed.", "",
         [](SparkCall &c) { return c.nothing(); }},
        {"destroy", "blocking?", "", "Drops it for good.", "",
         [](SparkCall &c) {
             Driver::current();
             c.self<Broadcast>().sent = {.id = c.self<Broadcast>().sent.id, .isDestroyed = true};
             return c.nothing();
         }},
    };
    return table;
}

const MethodTable &accumulatorMethods() {
    static const MethodTable table{
        {"add", "term", SparkMethod::same, "Adds to it, on the driver or in a task.", "", callAdd},
        {"__iadd__", "term", nullptr, "Adds to it.", "",
         [](SparkCall &c) {
             callAdd(c);
             return c.call[0];
         }},
        {"value", SparkMethod::attribute, SparkMethod::same,
         "Its total so far, which only the driver can read.", "",
         [](SparkCall &c) { return c.self<Accumulator>().value(); }},
        {"__str__", "", nullptr, "Its total as text.", "",
         [](SparkCall &c) { return Value::string(python().toText(c.self<Accumulator>().value())); }},
        {"sum", nullptr, "", "The total of what was added.", "",
         [](SparkCall &c) { return numericPart(c, 0); }},
        {"count", nullptr, "", "How many times it was added to.", "",
         [](SparkCall &c) { return numericPart(c, 1); }},
        {"avg", nullptr, "", "The average of what was added.", "",
         [](SparkCall &c) {
             return Value::real(numericPart(c, 0).asNumber() / numericPart(c, 1).asNumber());
         }},
        {"name", nullptr, "", "The name it was given.", "",
         [](SparkCall &c) { return makeOption(c.self<Accumulator>().name); }},
        {"isZero", nullptr, "", "Whether nothing has been added.", "",
         [](SparkCall &c) {
             return Value::boolean(equals(c.self<Accumulator>().state, c.self<Accumulator>().rule.zero));
         }},
        {"reset", nullptr, "", "Puts it back to zero.", "",
         [](SparkCall &c) {
             c.self<Accumulator>().state = deepCopy(c.self<Accumulator>().rule.zero);
             return c.nothing();
         }},
    };
    return table;
}

} // namespace stagelight
