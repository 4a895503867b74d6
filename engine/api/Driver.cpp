#include "engine/api/Driver.h"

#include "engine/api/results/Results.h"
#include "engine/operations/Settings.h"
#include "engine/trace/Csv.h"

#include <fmt/format.h>

namespace stagelight {
namespace {

struct DriverLink {
    Driver *driver = nullptr;
};

} // namespace

Driver::Driver(const RunRequest &request, const SourceFile &source, Recorder &recorder)
    : request(request), source(source), recorder(recorder),
      results(std::make_unique<Results>(recorder, request.judgesResults,
                                        settingOr(request.conf, trace::wholeResultKey, ""))) {
    Runtime::current().state<DriverLink>().driver = this;
    if (request.mode == RunRequest::Mode::Preview) {
        previews.emplace(recorder);
    }
}

Driver::~Driver() {
    Runtime::current().state<DriverLink>().driver = nullptr;
}

Driver &Driver::current() {
    Driver *driver = Runtime::current().state<DriverLink>().driver;
    if (!driver) {
        fail("SparkException",
             "[CONTEXT_ONLY_VALID_ON_DRIVER] SparkContext should only be created and accessed on the driver.",
             "Inside a function that runs in a task, work with plain lists and values.");
    }
    return *driver;
}

std::shared_ptr<Session> Driver::getOrCreateSession(const Conf &own) {
    if (!active || active->isStopped) {
        return createSession(own);
    }
    for (const auto &[key, value] : own) {
        runtimeConf->conf[key] = value;
    }
    return active;
}

std::shared_ptr<Session> Driver::createSession(const Conf &own) {
    const Binding &binding = Binding::current();
    if (active && !active->isStopped) {
        fail(binding.dialect.isPython ? "ValueError" : "SparkException",
             binding.dialect.isPython ? "Cannot run multiple SparkContexts at once"
                                      : "Only one SparkContext should be running in this JVM",
             "Use SparkContext.getOrCreate(), or stop the first one.");
    }
    const auto started = std::chrono::duration_cast<std::chrono::milliseconds>(
        Runtime::current().settings.host.now().time_since_epoch());
    Conf conf = own;
    conf.insert(request.conf.begin(), request.conf.end());
    conf.insert({{"spark.master", "local[*]"},
                 {"spark.app.name", std::filesystem::path(request.path).filename().string()},
                 {"spark.app.id", fmt::format("local-{}", started.count())}});
    onStart(conf);
    runtimeConf = startingConf(conf);
    active = std::make_shared<Session>(binding.dialect, std::move(conf), recorder,
                                       previews ? Previews::sourceCap : INT64_MAX);
    connect(active);
    return active;
}

Ref<ConfObject> Driver::startingConf(const Conf &conf) {
    Ref<ConfObject> settings = make<ConfObject>(*Binding::current().confType, conf);
    settings->conf.insert({{"spark.sql.shuffle.partitions", "200"},
                           {"spark.sql.autoBroadcastJoinThreshold", "10485760b"},
                           {"spark.sql.adaptive.enabled", "false"},
                           {"spark.sql.ansi.enabled", "true"}});
    settings->isOfSession = true;
    return settings;
}

void Driver::connect(const std::shared_ptr<Session> &session) {
    const std::filesystem::path path = Runtime::current().settings.host.files.absolute(request.path);
    session->describeSite =
        [this, file = (session->dialect.isPython ? path : path.filename()).generic_string()](Span span) {
            return fmt::format("{}:{}", file, source.locate(span.begin).line);
        };
    session->onMade = [this, weak = std::weak_ptr(session)](int op, const RddPtr &rdd) {
        if (previews) {
            previews->addRdd(op, weak.lock(), rdd);
        }
    };
    session->onReturned = [this, &own = *session](int op, const Value &result) {
        if (previews) {
            previews->addResult(op, own, result);
        }
    };
    if (recorder.detail == Recorder::Detail::Records) {
        session->results = results.get();
    }
    session->onSealed = [this](Rdd &rdd) {
        if (previews) {
            previews->freeze(rdd);
        }
    };
    session->scheduler.faults = Faults(request.faults);
    session->scheduler.accumulate = [this](std::int64_t id, const Value &update) {
        accumulators.at(id)->merge(update);
        changedAccumulators.insert(id);
    };
    session->scheduler.jobEnded = [this] {
        for (const std::int64_t id : std::exchange(changedAccumulators, {})) {
            noteShared(trace::DriverEvent::Kind::Accumulated, static_cast<int>(id), accumulators[id]->value(),
                       accumulators[id]->name);
        }
    };
}

std::int64_t Driver::nextSeed() {
    return static_cast<std::int64_t>(mixHash(Runtime::current().seed, ++seedsDrawn) >> 1);
}

void Driver::noteShared(trace::DriverEvent::Kind kind, int id, const Value &value, const Value &name) {
    if (recorder.detail == Recorder::Detail::Records) {
        const RecordText text{Runtime::current().language};
        recorder.driverEvent({.kind = kind,
                              .span = Runtime::current().at,
                              .id = id,
                              .text = (name.isString() ? text.label(name) + ": " : "") + text.text(value)});
    }
}

void Driver::previewAsItIs(const std::shared_ptr<Session> &session, const RddPtr &rdd,
                           std::string_view call) {
    if (previews) {
        Operation(*session, std::string(call), trace::Operator::Kind::Transformation, {rdd}).finish(rdd);
    }
}

} // namespace stagelight
