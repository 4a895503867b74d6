#include "engine/trace/Counterpart.h"

#include <algorithm>
#include <tuple>

namespace stagelight::trace {
namespace {

/// What a moment does, in terms that depend on no count of partitions, records, stages or jobs.
using MomentLikeness = std::tuple<Moment::Kind, int, int, int, int>;

MomentLikeness likenessOf(const Trace &trace, const Moment &moment) {
    if (moment.kind == Moment::Kind::Driver) {
        return {moment.kind, moment.op, static_cast<int>(trace.driver[moment.event].kind), -1, -1};
    }
    if (moment.kind == Moment::Kind::Plan) {
        return {moment.kind, moment.query, moment.tree, -1, -1};
    }
    if (moment.job < 0) {
        return {moment.kind, moment.op, -1, -1, -1};
    }
    const Job &job = trace.jobs[moment.job];
    if (moment.stage < 0) {
        return {moment.kind, job.op, static_cast<int>(job.purpose), -1, -1};
    }
    const std::vector<Step> &steps = trace.stages[moment.stage].steps;
    const Step &step = moment.step < 0 ? steps.back() : steps[moment.step];
    return {moment.kind, job.op, static_cast<int>(job.purpose), step.op, static_cast<int>(step.role)};
}

std::map<MomentLikeness, std::vector<int>> momentsByLikeness(const Replay &replay) {
    std::map<MomentLikeness, std::vector<int>> alike;
    for (int moment = 0; moment <= replay.end().moment; ++moment) {
        alike[likenessOf(replay.trace(), replay.moments()[moment])].push_back(moment);
    }
    return alike;
}

} // namespace

Position counterpart(const Instant &instant, const Replay &other) {
    if (instant.moment().kind == Moment::Kind::End) {
        return other.end();
    }
    const auto own = momentsByLikeness(instant.replay());
    const auto theirs = momentsByLikeness(other);
    for (int moment = instant.position().moment; moment > 0; --moment) {
        const MomentLikeness likeness = likenessOf(instant.trace(), instant.replay().moments()[moment]);
        if (const auto found = theirs.find(likeness); found != theirs.end()) {
            const std::vector<int> &alike = own.at(likeness);
            const std::ptrdiff_t earlier = std::ranges::lower_bound(alike, moment) - alike.begin();
            return {found->second[std::min(earlier, std::ssize(found->second) - 1)],
                    moment == instant.position().moment ? instant.position().record : Position::whole};
        }
    }
    return {};
}

} // namespace stagelight::trace
