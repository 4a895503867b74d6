#include "engine/rdd/Collections.h"
#include "engine/rdd/DerivedRdds.h"
#include "engine/sql/Context.h"
#include "engine/sql/execution/FileScanRdd.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/optimizer/Estimates.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/FileFormat.h"
#include "engine/sql/planner/Assembler.h"
#include "engine/sql/planner/CachedTable.h"
#include "engine/sql/planner/Planner.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

using SourcePtr = std::shared_ptr<const Source>;

void scanFiles(PhysicalPlan &step, const SourcePtr &source, const ColumnSet &needed) {
    std::vector<int> wanted;
    for (int position = 0; position < std::ssize(step.output); ++position) {
        if (needed.contains(step.output[position]->id)) {
            wanted.push_back(position);
        }
    }
    step.output = selected(step.output, [&](const Expr &column) { return needed.contains(column.id); });
    step.name = "FileScan";
    step.label = "Scan " + source->format->name();
    step.detail = fmt::format("{} [{}] {}", source->format->name(), planText(step.output), source->path);
    step.setting += fmt::format(" {}", fmt::join(wanted, " "));
    step.build = [source, wanted](Assembly &at) {
        at.op.traced().detail = source->path;
        return at.add(std::make_shared<FileScanRdd>(at.context, *source, wanted), Role::Read);
    };
}

void scanRange(PhysicalPlan &step, const Source &source, int parallelism) {
    const NumberRange numbers{.start = source.start, .step = source.step, .size = rangeSize(source)};
    const int slices =
        numbers.size == 0 ? 0 : checkedPartitionCount(source.slices > 0 ? source.slices : parallelism);
    step.name = step.label = "Range";
    step.setting = fmt::format("{} {}", step.detail, slices);
    if (slices > 0) {
        step.partitioning = slices == 1 ? Partitioning{Partitioning::Kind::Single, 1}
                                        : Partitioning{Partitioning::Kind::Range,
                                                       slices,
                                                       {{typedOrder(step.output.front(), source.step > 0)}}};
    }
    step.build = [numbers, slices](Assembly &at) {
        at.inputs = {at.op.add(std::make_shared<CollectionRdd>(std::span<const Value>(), slices, 1),
                               std::nullopt, "ParallelCollectionRDD")};
        const Pipe asRows = pipes::eachBatch([](Work &, Batch &batch) {
            batch.records.fields.emplace_back().values = std::exchange(batch.records.values, {});
        });
        RddPtr rdd = at.pipe(rowPipes::chain(pipes::range(numbers, slices), asRows), Role::Read);
        rdd->sourceSize = numbers.size;
        return rdd;
    };
}

void scanLocalRows(PhysicalPlan &step, const SourcePtr &source, int parallelism) {
    step.name = "LocalTableScan";
    step.label = "Local rows";
    step.build = [source, parallelism](Assembly &at) {
        const auto slices = static_cast<int>(std::min<std::int64_t>(std::ssize(source->rows), parallelism));
        return at.add(std::make_shared<CollectionRdd>(source->rows, slices, 1), Role::Read);
    };
    step.gather = [source](Assembly &) { return source->rows; };
}

void scanRdd(PhysicalPlan &step, const SourcePtr &source) {
    step.name = "Scan ExistingRDD";
    step.label = "Scan RDD";
    step.existing = source->rdd;
    step.build = [source](Assembly &at) {
        at.inputs = {source->rdd};
        at.binder.captured = {{}, {}, source->encode};
        return at.pipe(rowPipes::encode(at.step.output.size()));
    };
}

void scanCache(PhysicalPlan &step, const std::shared_ptr<CachedTable> &table) {
    step.name = "InMemoryTableScan";
    step.label = "cache";
    step.span = table->span;
    step.setting.clear();
    step.children = {table->plan};
    step.partitioning = table->plan->partitioning.renamed(table->plan->output, step.output);
    step.cached = table;
    step.build = [](Assembly &at) { return at.pipe(pipes::identity()); };
}

} // namespace

PhysicalPtr Planner::planSource(const Plan &node, const ColumnSet &needed) const {
    PhysicalPlan step{.detail = detailOf(node),
                      .span = node.span,
                      .output = node.output,
                      .setting = fmt::format("{}", fmt::ptr(node.source.get()))};
    step.shown.source = node.source;
    switch (node.kind) {
    case Plan::FileRelation: scanFiles(step, node.source, needed); break;
    case Plan::Range: scanRange(step, *node.source, context.session->parallelism); break;
    case Plan::LocalRelation: scanLocalRows(step, node.source, context.session->parallelism); break;
    case Plan::RddRelation: scanRdd(step, node.source); break;
    case Plan::CachedRelation:
        scanCache(step, node.source->cached);
        step.shown.results =
            selected(step.output, [&](const Expr &column) { return needed.contains(column.id); });
        break;
    default:
        step.name = "Scan OneRowRelation";
        step.label = "One row";
        step.build = [](Assembly &at) {
            return at.add(std::make_shared<CollectionRdd>(std::array{makeTuple()}, 1, 1), Role::Read);
        };
    }
    return finish(std::move(step));
}

} // namespace stagelight::sql
