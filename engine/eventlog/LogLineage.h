#pragma once

#include "engine/eventlog/Events.h"
#include "engine/eventlog/LogTrace.h"

#include <set>

namespace stagelight::eventlog {

/// Turns one application's RDDs into operators and shuffles. As in Spark's own picture, the RDDs that one
/// call or one plan node made are one operator. Its `detail` says where it was made, and rounds of a loop
/// share it.
class LogLineage {
public:
    struct JobPlan {
        int op = -1;
        /// In the order of the job's stages, each with its steps, partitions and shuffle.
        std::vector<trace::Stage> stages;
    };

    /// Call sites in `program` become spans.
    LogLineage(LogTrace &out, const SourceFile &program) : out(out), program(program) {}

    void addQuery(const QueryStart &start);
    /// The job's stages must be sorted by id, which puts parents first.
    JobPlan addJob(const JobStart &job);
    /// For a job's last stage that turns out to write a shuffle, as under adaptive execution.
    int addUnreadShuffle(const trace::Stage &writer);

private:
    struct Query {
        std::string action;
        std::string site;
        std::string label; ///< Queries with the same call and plan share it.
        int operators = 0;
    };
    /// By the last RDD of each stage that the present one reads.
    using Writers = std::multimap<int, trace::Stage *>;

    trace::Stage planStage(const StageInfo &info, const Writers &writers);
    void addRdd(const RddInfo &rdd, const StageInfo &stage, const Writers &writers, int firstNew);
    int shuffleBetween(trace::Stage &writer, int mapRdd, const RddInfo &reader);
    int addAction(const JobStart &job, JobPlan &plan);
    int addOperator(trace::Operator op, const std::string &site);
    Span spanOf(std::string_view site) const;

    LogTrace &out;
    const SourceFile &program;
    std::map<std::string, Query> queries;
    std::map<std::size_t, std::string> queryLabels; ///< By the hash of a call and plan.
    Query *query = nullptr;                         ///< That of the job being added.
    std::map<int, int> operatorOfRdd;
    std::map<int, std::string> scopeOfOperator;
    std::map<int, std::string> siteOfOperator;
    std::set<int> cachedOperators;
    std::map<std::pair<int, int>, int> shuffleOfRdds; ///< By the RDD written and the one that reads it.
    std::map<int, int> exchangeOfOperator;            ///< A query's shuffles may have many readers.
};

} // namespace stagelight::eventlog
