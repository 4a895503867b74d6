#include "engine/eventlog/LogLineage.h"

#include "engine/eventlog/ErrorText.h"
#include "engine/trace/Phrase.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::eventlog {
namespace {

using trace::Operator;
using StepRole = trace::Step::Role;

constexpr std::size_t longestOperatorName = 32;

/// "map" of "map at words.py:7".
std::string callOf(std::string_view site) {
    return trace::shortened(site.substr(0, site.find(" at ")), longestOperatorName);
}

/// "words.py:7" of "map at /home/words.py:7".
std::string_view placeOf(std::string_view site) {
    const std::size_t at = site.find(" at ");
    const std::string_view place = at == site.npos ? "" : site.substr(at + 4);
    return place.substr(place.find_last_of("/\\") + 1);
}

/// Where a call came through Py4J or a thread pool, Spark names their code rather than the program's.
bool isProgramSite(std::string_view site) {
    const std::string_view place = placeOf(site);
    return !place.empty() && !place.ends_with(":0") && !place.starts_with("PythonRDD.scala") &&
           !place.starts_with("CompletableFuture.java") && !place.starts_with("FutureTask.java") &&
           !place.starts_with("SparkHadoopWriter.scala") && !site.starts_with("$anonfun");
}

/// The RDDs that PySpark puts on either side of a shuffle, to carry its pickles.
bool isPythonGlue(const RddInfo &rdd) {
    return rdd.name == "PairwiseRDD" || rdd.callSite.starts_with("mapPartitions at PythonRDD.scala");
}

std::string titleOf(const RddInfo &rdd) {
    const std::string &name = rdd.scopeName.empty() ? rdd.name : rdd.scopeName;
    return trace::shortened(name.substr(0, name.find_last_not_of(' ') + 1), longestOperatorName);
}

} // namespace

void LogLineage::addQuery(const QueryStart &start) {
    const std::size_t shape = std::hash<std::string>()(start.description + start.outline);
    const std::string action = callOf(start.description);
    queries[start.id] = {.action = action == "showString" ? "show" : action,
                         .site = start.description,
                         .label = queryLabels.try_emplace(shape, "query " + start.id).first->second};
}

LogLineage::JobPlan LogLineage::addJob(const JobStart &job) {
    const auto found = queries.find(job.query);
    query = found == queries.end() ? nullptr : &found->second;
    JobPlan plan;
    plan.stages.reserve(job.stages.size());
    for (const StageInfo &info : job.stages) {
        Writers writers;
        for (const int parent : info.parents) {
            const auto index =
                std::ranges::lower_bound(job.stages, parent, {}, &StageInfo::id) - job.stages.begin();
            if (index < std::ssize(plan.stages) && job.stages[index].id == parent) {
                writers.emplace(job.stages[index].rdds.front().id, &plan.stages[index]);
            }
        }
        plan.stages.push_back(planStage(info, writers));
    }
    plan.op = addAction(job, plan);
    return plan;
}

trace::Stage LogLineage::planStage(const StageInfo &info, const Writers &writers) {
    // An RDD is newer than its parents, except for the source that a checkpoint puts under it.
    std::vector<const RddInfo *> rdds;
    rdds.reserve(info.rdds.size());
    for (const RddInfo &rdd : info.rdds) {
        rdds.push_back(&rdd);
    }
    std::ranges::sort(rdds, {}, [](const RddInfo *rdd) { return std::pair(!rdd->parents.empty(), rdd->id); });

    trace::Stage stage{.sparkId = info.id, .partitions = info.rdds.front().partitions};
    std::map<int, int> stepOfOperator;
    const int firstNew = out.operators.size();
    for (const RddInfo *rdd : rdds) {
        if (!operatorOfRdd.contains(rdd->id)) {
            addRdd(*rdd, info, writers, firstNew);
        }
        const int op = operatorOfRdd.at(rdd->id);
        if (rdd->isCached && cachedOperators.insert(op).second) {
            out.unsentEvents.push_back({.kind = trace::DriverEvent::Kind::Cached, .id = op});
        }
        trace::Step step{.op = op, .yieldsOperator = true};
        for (const int parent : rdd->parents) {
            for (auto [writer, end] = writers.equal_range(parent); writer != end; ++writer) {
                if (const int shuffle = shuffleBetween(*writer->second, parent, *rdd); shuffle >= 0) {
                    step.inputs.push_back(static_cast<int>(stage.steps.size()));
                    stage.steps.push_back({.op = op, .role = StepRole::Receive, .shuffle = shuffle});
                    break;
                }
            }
            const auto known = operatorOfRdd.find(parent);
            if (known != operatorOfRdd.end() && stepOfOperator.contains(known->second)) {
                step.inputs.push_back(stepOfOperator.at(known->second));
            }
        }
        if (stepOfOperator.try_emplace(op, stage.steps.size()).second) {
            step.role = step.inputs.empty() ? StepRole::Read : StepRole::Transform;
            stage.steps.push_back(std::move(step));
        }
    }
    return stage;
}

void LogLineage::addRdd(const RddInfo &rdd, const StageInfo &stage, const Writers &writers, int firstNew) {
    Operator op{.name = titleOf(rdd), .partitions = rdd.partitions, .rddId = rdd.id, .rddClass = rdd.name};
    for (const int parent : rdd.parents) {
        if (const auto known = operatorOfRdd.find(parent); known != operatorOfRdd.end()) {
            op.inputs.push_back({.op = known->second, .wide = writers.contains(parent)});
        }
    }
    const int first = op.inputs.empty() ? -1 : op.inputs.front().op;
    if (op.inputs.size() == 1 && !op.inputs.front().wide && first >= firstNew &&
        (isPythonGlue(rdd) || (!rdd.scopeId.empty() && scopeOfOperator[first] == rdd.scopeId))) {
        operatorOfRdd[rdd.id] = first;
        out.operators.change(first).partitions = rdd.partitions;
        if (isProgramSite(rdd.callSite)) {
            siteOfOperator[first] = rdd.callSite;
        }
        return;
    }
    op.kind = first < 0 ? Operator::Kind::Source : Operator::Kind::Transformation;
    std::string site = rdd.callSite;
    // PySpark's shuffles are all called partitionBy; the RDD before one has the program's call.
    if (!isProgramSite(site) && op.name == "partitionBy" && first >= 0 &&
        isProgramSite(siteOfOperator[first])) {
        site = siteOfOperator[first];
        op.name = callOf(site);
    }
    if (query != nullptr && !rdd.scopeId.empty()) {
        op.detail = fmt::format("{}, part {}", query->label, ++query->operators);
    } else if (!isProgramSite(site)) {
        op.detail = first < 0 ? fmt::format("RDD {}, in {}", rdd.id, callOf(stage.name))
                              : trace::shortened("after " + out.operators[first].detail, 100);
    }
    const int id = addOperator(std::move(op), site);
    operatorOfRdd[rdd.id] = id;
    scopeOfOperator[id] = rdd.scopeId;
}

/// -1 if the stage is known to write for another reader: one RDD may be shuffled in two ways.
int LogLineage::shuffleBetween(trace::Stage &writer, int mapRdd, const RddInfo &reader) {
    const int source = operatorOfRdd.at(mapRdd);
    const bool isExchange = reader.name == "ShuffledRowRDD";
    int shuffle = -1;
    if (const auto known = shuffleOfRdds.find({mapRdd, reader.id}); known != shuffleOfRdds.end()) {
        shuffle = known->second;
    } else if (const auto shared = exchangeOfOperator.find(source);
               isExchange && shared != exchangeOfOperator.end()) {
        shuffle = shared->second;
    }
    if (writer.shuffle >= 0 && writer.shuffle != shuffle) {
        return -1;
    }
    if (shuffle < 0) {
        shuffle = out.shuffles.add({.mapPartitions = writer.partitions});
    }
    if (isExchange) {
        exchangeOfOperator[source] = shuffle;
    }
    if (out.shuffles[shuffle].reducePartitions == 0) {
        out.shuffles.change(shuffle).op = operatorOfRdd.at(reader.id);
        out.shuffles.change(shuffle).reducePartitions = reader.partitions;
    }
    return writer.shuffle = shuffleOfRdds[{mapRdd, reader.id}] = shuffle;
}

int LogLineage::addUnreadShuffle(const trace::Stage &writer) {
    const trace::Step &last = writer.steps.back();
    const int source = last.role == StepRole::Result ? writer.steps[last.inputs.front()].op : last.op;
    const auto [known, isNew] = exchangeOfOperator.try_emplace(source, out.shuffles.size());
    return isNew ? out.shuffles.add({.op = source, .mapPartitions = writer.partitions}) : known->second;
}

int LogLineage::addAction(const JobStart &job, JobPlan &plan) {
    Operator action{.kind = Operator::Kind::Action, .name = "job"};
    if (plan.stages.empty()) {
        return addOperator(std::move(action), {});
    }
    trace::Stage &last = plan.stages.back();
    const int input = last.steps.back().op;
    // A query starts jobs of its own to fill its exchanges, and those give the program nothing.
    if (query != nullptr && out.operators[input].name.ends_with("Exchange") &&
        out.operators[input].rddClass != "ShuffledRowRDD") {
        return input;
    }
    const std::string &site = query != nullptr ? query->site : job.stages.back().name;
    action.name = query != nullptr ? query->action : callOf(site);
    if (action.name == "runJob" && site.find("SparkHadoopWriter") != std::string::npos) {
        action.name = "save";
    }
    action.detail = query != nullptr ? query->label : "";
    action.inputs = {{.op = input}};
    action.partitions = last.partitions;
    const int id = addOperator(std::move(action), site);
    last.steps.push_back(
        {.op = id, .role = StepRole::Result, .inputs = {static_cast<int>(last.steps.size()) - 1}});
    return id;
}

int LogLineage::addOperator(Operator op, const std::string &site) {
    op.span = spanOf(site);
    if (op.detail.empty()) {
        op.detail = isProgramSite(site) ? trace::shortened(placeOf(site), 100)
                                        : fmt::format("job {}", out.jobs.size() + 1);
    }
    // sortByKey is both two actions and a shuffle, which are not rounds of one loop.
    if (op.kind == Operator::Kind::Action && isProgramSite(site) && query == nullptr) {
        op.detail = "called at " + op.detail;
    }
    const int id = out.operators.add(std::move(op));
    siteOfOperator[id] = site;
    out.unsentEvents.push_back({.kind = trace::DriverEvent::Kind::Created, .id = id});
    return id;
}

Span LogLineage::spanOf(std::string_view site) const {
    const std::string_view place = placeOf(site);
    const std::string file = std::string(placeOf(" at " + program.name())) + ':';
    int line = 0;
    if (place.starts_with(file)) {
        std::from_chars(place.data() + file.size(), place.data() + place.size(), line);
    }
    return codeOnLine(program, line);
}

} // namespace stagelight::eventlog
