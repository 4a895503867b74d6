// The methods of a DataFrame that run jobs.

#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/FrameResults.h"
#include "engine/api/frames/Show.h"
#include "engine/api/results/Results.h"
#include "engine/eval/scala/Dispatch.h"
#include "engine/library/python/modules/Contextlib.h"
#include "engine/library/scala/Library.h"
#include "engine/operations/Actions.h"
#include "engine/sql/plan/PlanTrees.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

std::string actionName(const SparkCall &c) {
    return std::string(c.call.native.spec.name);
}

std::vector<Value> broughtRows(const Frame &frame, sql::Query::Result &result, RowsBrought brought = {}) {
    std::vector<Value> rows = frame.decoded(std::move(result.rows));
    keepRows(frame, result.action, rows, brought);
    return rows;
}

sql::Query &ownQuery(const SparkCall &c) {
    auto &self = c.self<FrameObject>();
    if (!self.query) {
        self.query = std::make_unique<sql::Query>(*frameOf(c).context, self.frame.plan);
    }
    return *self.query;
}

Value collectRows(SparkCall &c) {
    sql::Query::Result result = ownQuery(c).collect(actionName(c));
    return result.action.returned(c.array(broughtRows(frameOf(c), result)));
}

Value takeRows(SparkCall &c) {
    const Frame &frame = frameOf(c);
    const std::int64_t wanted = c.call.given(1) ? c.call.integer(1) : 1;
    sql::Query::Result result = sql::take(*frame.context, frame.plan, wanted, actionName(c));
    std::vector<Value> rows = broughtRows(frame, result, {.most = wanted});
    if (c.call.given(1)) {
        return result.action.returned(c.array(std::move(rows)));
    }
    if (rows.empty() && !c.isPython()) {
        fail("NoSuchElementException", "head of empty array",
             "No row reaches this call. Test with isEmpty first.");
    }
    return result.action.returned(rows.empty() ? Value::none() : rows.front());
}

/// The little of java.util.List that programs use on rows. It is a tuple of one array.
const Type &javaListType() {
    using scalalib::method;
    static const Type &type = scalalib::libraryType(
        "java.util.List",
        {
            method("size", "", [](Call &call) { return scalaMember(itemsOf(call[0])[0], "length"); }),
            method("isEmpty", "", [](Call &call) { return scalaMember(itemsOf(call[0])[0], "isEmpty"); }),
            method("get", "index",
                   [](Call &call) { return scalaCall(itemsOf(call[0])[0], "apply", call[1]); }),
            method("forEach", "action",
                   [](Call &call) { return scalaCall(itemsOf(call[0])[0], "foreach", call[1]); }),
            method("toString", "",
                   [](Call &call) {
                       return scalaCall(itemsOf(call[0])[0], "mkString", Value::string("["),
                                        Value::string(", "), Value::string("]"));
                   }),
        },
        "asScala contains indexOf iterator stream subList toArray");
    return type;
}

template <Value (*Action)(SparkCall &)>
Value asJavaList(SparkCall &c) {
    return Tuple::of(std::array{Action(c)}, &javaListType());
}

Value countRows(SparkCall &c) {
    const sql::Query::Result result = sql::count(*frameOf(c).context, frameOf(c).plan);
    return result.action.returned(itemsOf(result.rows.front())[0]);
}

Value testEmpty(SparkCall &c) {
    const Frame none = frameOf(c).with(sql::project(frameOf(c).plan, {}));
    sql::Plan first = *sql::limit(none.plan, 1);
    first.name = "isEmpty";
    const sql::Query::Result result =
        sql::Query(*none.context, none.with(sql::share(std::move(first))).plan).collect(actionName(c));
    return result.action.returned(Value::boolean(result.rows.empty()));
}

Value showRows(SparkCall &c) {
    // Scala has show(false) too.
    const bool startsWithFlag = !c.isPython() && c.call.has(1) && c.call[1].is(Kind::Bool);
    if (c.call.has(1) && !startsWithFlag && (!c.call[1].isInteger() || c.call[1].is(Kind::Bool))) {
        wrongArgument("NOT_INT", "an int", c.call[1], "To see whole values, write show(truncate=False).");
    }
    ShowStyle style{.isVertical = c.flag("vertical")};
    style.rows = c.call.has(1) && !startsWithFlag
                     ? std::clamp<std::int64_t>(c.call.integer(1), 0, INT32_MAX - 1)
                     : style.rows;
    if (const Value truncate = startsWithFlag ? c.call[1] : c.raw("truncate"); truncate.is(Kind::Bool)) {
        style.widest = truncate.asBool() ? style.widest : 0;
    } else if (truncate.isBound()) {
        style.widest = c.integer("truncate");
    }
    printTable(frameOf(c), style, actionName(c));
    return c.nothing();
}

/// Runs an RDD's action on the DataFrame's objects.
template <class Run>
Value onObjects(SparkCall &c, Run run) {
    const RddPtr objects = objectsOf(frameOf(c));
    Operation op(*frameOf(c).context->session, actionName(c), trace::Operator::Kind::Action, {objects});
    return op.returned(run(op, objects));
}

template <void (*Each)(Operation &, const RddPtr &, const Value &)>
Value visitRows(SparkCall &c) {
    return onObjects(c, [&](Operation &op, const RddPtr &objects) {
        Each(op, objects, c.function("f"));
        return c.nothing();
    });
}

Value reduceObjects(SparkCall &c) {
    return onObjects(c, [&](Operation &op, const RddPtr &objects) {
        Value result = operations::reduce(op, objects, c.function("func"));
        if (!result.isBound()) {
            fail("SparkUnsupportedOperationException", "empty collection");
        }
        return result;
    });
}

/// From the last partition backwards, in jobs of growing size, as take goes forwards.
Value lastRows(SparkCall &c) {
    const auto wanted = static_cast<std::size_t>(std::max<std::int64_t>(c.integer("num"), 0));
    return onObjects(c, [&](Operation &op, const RddPtr &objects) {
        std::vector<Value> rows;
        for (int end = objects->partitionCount(); end > 0 && rows.size() < wanted;) {
            std::vector<int> partitions(std::min(end, std::max(1, (objects->partitionCount() - end) * 4)));
            end -= static_cast<int>(partitions.size());
            std::ranges::generate(partitions, [next = end]() mutable { return next++; });
            const std::vector<Value> earlier = op.runFlat(objects, {}, {}, partitions);
            rows.insert(rows.begin(), earlier.begin(), earlier.end());
        }
        return c.array({rows.end() - static_cast<std::ptrdiff_t>(std::min(wanted, rows.size())), rows.end()});
    });
}

Value iterateLocally(SparkCall &c) {
    const RddPtr objects = ownQuery(c).toRdd("rdd", frameOf(c).decoder());
    const ContextPtr context = frameOf(c).context;
    const Operation op(*context->session, actionName(c), trace::Operator::Kind::Action, {objects});
    if (Results *results = Results::of(op.session)) {
        results->addUnseen(op);
    }
    return c.dialect.wrapIterator(makeIterator([context, objects, id = op.id, partition = 0,
                                                rows = std::vector<Value>()](Value &row) mutable {
        while (rows.empty() && partition < objects->partitionCount()) {
            rows =
                Operation::resume(*context->session, id).runFlat(objects, {}, {}, std::vector{partition++});
            std::ranges::reverse(rows);
        }
        if (rows.empty()) {
            return false;
        }
        row = std::move(rows.back());
        rows.pop_back();
        return true;
    }));
}

} // namespace

RddPtr objectsOf(const Frame &frame) {
    return sql::Query(*frame.context, frame.plan).toRdd("rdd", frame.decoder());
}

void printTable(const Frame &frame, const ShowStyle &style, const std::string &action) {
    sql::Query::Result result =
        sql::take(*frame.context, frame.plan, static_cast<std::int64_t>(style.rows) + 1, action);
    const std::string text = tableText(frame.plan->schema(), result.rows, style);
    const bool hasMore = result.rows.size() > style.rows;
    result.rows.resize(std::min(result.rows.size(), style.rows));
    if (result.action.session.results) {
        const Frame asRows{frame.context, frame.plan};
        keepRows(asRows, result.action, asRows.decoded(result.rows), {.isGlimpse = hasMore});
    }
    const Encoder shown = Encoder::forShowing(frame.plan->schema());
    std::ranges::transform(result.rows, result.rows.begin(),
                           [&](const Value &row) { return shown.decode(row); });
    result.action.returned(makeList(std::move(result.rows)));
    py::printOutput(text + "\n");
}

MethodTable frameActionMethods() {
    return {
        {"show", "n?, truncate?, vertical?", "numRows?, truncate?, vertical?",
         "Prints the first rows as a table.", "df.show(5)", showRows},
        {"collect", "", same, "Brings every row to the driver.", "df.collect()", collectRows},
        {"count", "", same, "Counts the rows: each task sends its count through a shuffle.", "df.count()",
         countRows},
        {"take", "num", same, "Brings the first rows, reading as few partitions as it can.", "df.take(5)",
         takeRows},
        {"collectAsList", nullptr, "", "Brings every row, as a Java list.", "", asJavaList<collectRows>},
        {"takeAsList", nullptr, "n", "Brings the first rows, as a Java list.", "", asJavaList<takeRows>},
        {"head", "n?", same, "Brings the first row, or a list of the first few.", "df.head()", takeRows},
        {"first", "", same, "Brings the first row.", "df.first()", takeRows},
        {"tail", "num", same, "Brings the last rows.", "df.tail(5)", lastRows},
        {"isEmpty", "", same, "Whether it has no rows.", "df.isEmpty()", testEmpty},
        {"toLocalIterator", "prefetchPartitions?", "", "Brings the rows one partition at a time.",
         "df.toLocalIterator()", iterateLocally},
        {"foreach", "f", same, "Calls a function on each row inside the tasks.", "df.foreach(print)",
         visitRows<operations::forEachRecord>},
        {"foreachPartition", "f", same, "Calls a function on each partition's rows inside the tasks.", "",
         visitRows<operations::forEachPartition>},
        {"reduce", nullptr, "func", "Merges all objects into one.", "", reduceObjects},
        {"write", attribute, same, "Starts saying how to write it to files.", "df.write.csv('out')",
         newWriter},
    };
}

} // namespace stagelight::frames
