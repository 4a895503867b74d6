#include "engine/operations/Session.h"

#include "engine/eval/RunBudget.h"
#include "engine/library/NumberText.h"
#include "engine/operations/Settings.h"

#include <thread>

namespace stagelight {
namespace {

std::int64_t numberSetting(const Conf &conf, const std::string &key, std::int64_t otherwise) {
    const auto found = conf.find(key);
    const std::optional<std::int64_t> number = found == conf.end() ? otherwise : parseInt64(found->second);
    if (!number) {
        fail("IllegalArgumentException", key + " should be int, but was " + found->second);
    }
    return *number;
}

[[noreturn]] void refuseMaster(const std::string &master) {
    fail("SparkException", "Could not parse Master URL: '" + master + "'",
         "Write local[4] for four cores, or local[*] for all of them.");
}

int coresOf(const Conf &conf) {
    const std::string &master = conf.at("spark.master");
    if (master == "local") {
        return 1;
    }
    if (master.starts_with("local[") && master.ends_with(']')) {
        const std::string_view threads = std::string_view(master).substr(6, master.find_first_of(",]") - 6);
        if (threads == "*") {
            return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
        }
        if (const std::optional<std::int64_t> count = parseInt64(threads); count && *count > 0) {
            return checkedPartitionCount(*count);
        }
    }
    if (master == "yarn" || master.find("://") != std::string::npos || master.starts_with("local-cluster")) {
        unsupported("running on a cluster (" + master + ")",
                    "Use a master such as local[4] here, or hand the file to spark-submit.");
    }
    refuseMaster(master);
}

/// The F of local[N,F].
std::optional<int> attemptsOf(const Conf &conf) {
    const std::string &master = conf.at("spark.master");
    const std::size_t comma = master.find(',');
    if (comma == std::string::npos) {
        return std::nullopt;
    }
    const std::size_t first = master.find_first_not_of(' ', comma + 1);
    const std::optional<std::int64_t> count =
        parseInt64(std::string_view(master).substr(first, master.size() - 1 - first));
    if (!count || *count < 0 || *count > INT32_MAX) {
        refuseMaster(master);
    }
    return static_cast<int>(*count);
}

} // namespace

Session::Session(const Dialect &dialect, Conf settings, Recorder &recorder, std::int64_t sourceCap)
    : dialect(dialect), conf(std::move(settings)), cores(coresOf(conf)),
      parallelism(checkedPartitionCount(numberSetting(conf, "spark.default.parallelism", cores))),
      recorder(recorder), scheduler({.cores = cores,
                                     .attempts = attemptsOf(conf),
                                     .blockMemory = numberSetting(conf, "spark.stagelight.blockMemory",
                                                                  RunBudget::current().bytes() / 20),
                                     .sourceCap = sourceCap,
                                     .tasksPrintToError = dialect.isPython,
                                     .shownAsList = dialect.isPython ? dialect.groupType : nullptr},
                                    recorder) {
    recorder.emit(trace::Started{cores});
}

std::string Session::setting(const std::string &key, std::string otherwise) const {
    return settingOr(conf, key, std::move(otherwise));
}

void Session::seal(Rdd &rdd, const std::string &site) {
    if (rdd.isFusable && rdd.spark.id < 0) {
        ship(rdd);
        name(rdd, "PythonRDD", site);
        onSealed(rdd);
    }
}

void Session::name(Rdd &rdd, std::string_view className, std::string site) {
    rdd.spark = {.className = std::string(className), .site = std::move(site), .id = nextRddId++};
    for (const Rdd *part = &rdd; part; part = part->fusedParent()) {
        trace::Operator &op = recorder.operators[part->op];
        if (part->yieldsOperator && op.rddId < 0) {
            op.rddId = rdd.spark.id;
            op.rddClass = className;
            recorder.putOperator(part->op);
        }
    }
}

} // namespace stagelight
