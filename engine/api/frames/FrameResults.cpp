#include "engine/api/frames/FrameResults.h"

#include "engine/api/results/Results.h"
#include "engine/sql/plan/PlanTrees.h"

#include <algorithm>
#include <numeric>

namespace stagelight::frames {
namespace {

using sql::Plan;

bool keepsEveryRow(const Plan &plan) {
    return plan.is(Plan::Project) || plan.is(Plan::Alias) || plan.is(Plan::Hint) || plan.is(Plan::Coalesce) ||
           (plan.is(Plan::Typed) && plan.typed->mode == sql::TypedFunction::Mode::Map);
}

/// The plan without the limits that decide how many rows it has; `cut` becomes the smallest of them.
PlanPtr withoutLimits(const PlanPtr &plan, std::optional<std::int64_t> &cut) {
    if (plan->is(Plan::Limit)) {
        cut = std::min(cut.value_or(INT64_MAX), plan->count);
        return withoutLimits(plan->child(), cut);
    }
    return keepsEveryRow(*plan) ? sql::withChildren(plan, {withoutLimits(plan->child(), cut)}) : plan;
}

std::optional<Span> sortOf(const Plan &plan) {
    if (plan.is(Plan::Sort)) {
        return plan.isGlobal ? std::optional(plan.span) : std::nullopt;
    }
    const bool keepsOrder =
        keepsEveryRow(plan) || plan.is(Plan::Filter) || plan.is(Plan::Generate) || plan.is(Plan::Limit) ||
        plan.is(Plan::Offset) ||
        (plan.is(Plan::Typed) && plan.typed->mode <= sql::TypedFunction::Mode::MapPartitions);
    return keepsOrder ? sortOf(*plan.child()) : std::nullopt;
}

} // namespace

void keepRows(const Frame &frame, const Operation &action, std::span<const Value> rows, RowsBrought brought) {
    Results *results = Results::of(action.session);
    if (!results) {
        return;
    }
    Results::Source source{
        .sortedBy = sortOf(*frame.plan), .cut = brought.most, .isGlimpse = brought.isGlimpse};
    for (const sql::Field &column : frame.plan->schema()) {
        source.columns.push_back(column.name);
    }
    const PlanPtr whole = withoutLimits(frame.plan, source.cut);
    source.whole = [&](Backstage &backstage) {
        backstage.borrow(*whole);
        sql::Context context(backstage.session);
        context.conf = frame.context->conf;
        return sql::Query(context, whole).toRdd("rdd", frame.decoder());
    };
    results->add(action, rows, source);
}

WrittenRows::WrittenRows(const Frame &frame, const std::vector<std::string> &partitionBy)
    : results(Results::of(*frame.context->session)) {
    if (!results) {
        return;
    }
    const sql::Schema own = frame.plan->schema();
    std::vector<int> written(own.size());
    std::iota(written.begin(), written.end(), 0);
    std::ranges::stable_sort(written, {}, [&](int column) {
        const auto key = std::ranges::find(partitionBy, sql::foldName(own[column].name), sql::foldName);
        return key == partitionBy.end() ? -1 : key - partitionBy.begin();
    });
    Encoder rows = Encoder::forRows(own);
    for (int position = 0; position < std::ssize(written); ++position) {
        rows.parts[written[position]].position = position;
    }
    // An encoder of Rows holds only immortal values, so tasks can share it.
    results->setLook([rows](const Value &row) { return rows.decode(row); });
}

WrittenRows::~WrittenRows() {
    if (results) {
        results->setLook({});
    }
}

} // namespace stagelight::frames
