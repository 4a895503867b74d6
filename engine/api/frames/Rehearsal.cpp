#include "engine/api/frames/Rehearsal.h"

#include "engine/api/frames/Inference.h"
#include "engine/api/results/Backstage.h"
#include "engine/sql/analysis/Analyser.h"

namespace stagelight::frames {
namespace {

std::vector<Value> rehearse(const sql::Context &context, const PlanPtr &plan, std::int64_t wanted,
                            std::int64_t sourceCap) {
    Backstage backstage(*context.session, sourceCap);
    backstage.borrow(*plan);
    sql::Context shadow(backstage.session);
    shadow.conf = context.conf;
    try {
        std::vector<Value> objects = sql::take(shadow, plan, wanted, "rehearsal").rows;
        for (Value &row : objects) {
            row = itemsOf(row)[0];
        }
        return objects;
    } catch (ProgramError &error) {
        error.op = error.task = -1;
        throw;
    }
}

} // namespace

Encoder encoderByRehearsal(const sql::Context &context, const PlanPtr &objects) {
    constexpr std::int64_t few = 20;
    constexpr std::int64_t many = 1000;
    const PlanPtr plan = sql::analyse(context, objects);
    std::vector<Value> samples;
    try {
        samples = rehearse(context, plan, few, many);
        if (hasUnknownPart(encoderOfValues(samples).field.type)) {
            samples = rehearse(context, plan, many, INT64_MAX);
        }
    } catch (const ProgramError &) {
        // The record that fails is for the action to find, if it gets that far.
        if (samples.empty()) {
            samples = rehearse(context, plan, 1, INT64_MAX);
        }
    }
    if (samples.empty()) {
        unsupported("finding the columns of a Dataset that has no records",
                    "Say what it holds, as in map[Int](...) or spark.createDataset[Word](...).");
    }
    return encoderOfValues(samples);
}

} // namespace stagelight::frames
