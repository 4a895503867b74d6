#include "engine/operations/Sampling.h"

#include "engine/library/python/PythonRandom.h"
#include "engine/operations/Actions.h"
#include "engine/rdd/SparkRandom.h"
#include "engine/value/Dict.h"

#include <cmath>

namespace stagelight::operations {
namespace {

using pipes::Sampler;

PythonRandom pythonRandomFor(std::int64_t seed, int partition) {
    PythonRandom random(seed ^ partition);
    for (int discarded = 0; discarded < 10; ++discarded) {
        random.randint(0, 1);
    }
    return random;
}

int drawAsPython(PythonRandom &random, bool withReplacement, double fraction) {
    if (!withReplacement) {
        return random.random() < fraction ? 1 : 0;
    }
    int count = 0;
    if (fraction < 20) {
        double product = random.random();
        while (product > std::exp(-fraction)) {
            ++count;
            product *= random.random();
        }
        return count;
    }
    checkAllocation(fraction * sizeof(Value));
    double waited = random.expovariate(fraction);
    while (waited < 1) {
        ++count;
        waited += random.expovariate(fraction);
    }
    return count;
}

/// For small fractions, Scala draws how many records to pass over rather than drawing for each.
Sampler gapSampler(const SampleRule &rule, std::int64_t seed) {
    XorShiftRandom random(seed);
    const auto gap = [rule](XorShiftRandom &from) {
        const double scale = rule.withReplacement ? -rule.fraction : std::log1p(-rule.fraction);
        return static_cast<std::int64_t>(
            std::min(std::log(std::max(from.nextDouble(), 5e-11)) / scale, double{INT32_MAX}));
    };
    const std::int64_t first = gap(random);
    return [rule, random, gap, left = first](const Value &) mutable {
        if (left > 0) {
            --left;
            return 0;
        }
        int count = 1;
        if (rule.withReplacement) {
            const double none = std::exp(-rule.fraction);
            double product = none + (1 - none) * random.nextDouble();
            while ((product *= random.nextDouble()) > none) {
                ++count;
            }
        }
        left = gap(random);
        return count;
    };
}

Sampler scalaSampler(const SampleRule &rule, int partition) {
    JavaRandom seeds(rule.seed);
    std::int64_t seed = 0;
    for (int index = 0; index <= partition; ++index) {
        seed = seeds.nextLong();
    }
    if (rule.fraction <= 0 || (rule.fraction >= 1 && !rule.withReplacement)) {
        return [all = rule.fraction > 0](const Value &) { return all ? 1 : 0; };
    }
    if (rule.fraction <= 0.4) {
        return gapSampler(rule, seed);
    }
    if (rule.withReplacement) {
        return [draws = PoissonDraws(rule.fraction, seed)](const Value &) mutable { return draws.next(); };
    }
    return [rule, random = XorShiftRandom(seed)](const Value &) mutable {
        return random.nextDouble() <= rule.fraction ? 1 : 0;
    };
}

double fractionFor(const Work &work, const Value &record) {
    std::array<Value, 2> pair;
    work.runtime.language.unpack(record, pair);
    const Value *fraction = work.captured().as<Dict>().table().find(pair[0]);
    if (!fraction) {
        fail("KeyError", work.task.describe(pair[0]), "Give a fraction for every key.");
    }
    return fraction->asNumber();
}

/// A fraction that gives at least `size` records nearly every time.
double safeFraction(bool isPython, bool withReplacement, double size, double total) {
    const double fraction = size / total;
    if (withReplacement && isPython) {
        return fraction + (size < 12 ? 9 : 5) * std::sqrt(fraction / total);
    }
    if (withReplacement) {
        return (size + (size < 6 ? 12 : size < 16 ? 9 : 6) * std::sqrt(size)) / total;
    }
    const double margin = -std::log(isPython ? 5e-5 : 1e-4) / total;
    return std::min(1.0, fraction + margin + std::sqrt(margin * margin + 2 * margin * fraction));
}

} // namespace

RddPtr sample(Operation &op, const RddPtr &input, const SampleRule &rule) {
    const auto makeSampler = [rule, isPython = op.isPython()](Work &work) -> Sampler {
        if (!isPython) {
            return scalaSampler(rule, work.partition);
        }
        return [rule, random = pythonRandomFor(rule.seed, work.partition)](const Value &) mutable {
            return drawAsPython(random, rule.withReplacement, rule.fraction);
        };
    };
    return op.pipe(input, pipes::sample(makeSampler),
                   {.role = rule.role, .keepsPartitioner = true, .jvmClass = "PartitionwiseSampledRDD"});
}

RddPtr sampleByKey(Operation &op, const RddPtr &input, const SampleRule &rule, const Value &fractions) {
    const auto makeSampler = [rule, isPython = op.isPython()](Work &work) -> Sampler {
        if (isPython) {
            return [&work, rule,
                    random = pythonRandomFor(rule.seed, work.partition)](const Value &record) mutable {
                return drawAsPython(random, rule.withReplacement, fractionFor(work, record));
            };
        }
        return [&work, rule, random = XorShiftRandom(rule.seed + work.partition),
                draws = std::map<double, PoissonDraws>()](const Value &record) mutable {
            const double fraction = fractionFor(work, record);
            if (!rule.withReplacement) {
                return random.nextDouble() < fraction ? 1 : 0;
            }
            return draws.try_emplace(fraction, fraction, rule.seed + work.partition).first->second.next();
        };
    };
    return op.pipe(input, pipes::sample(makeSampler), {.captured = {fractions}, .keepsPartitioner = true});
}

RddPtr sampleBetween(Operation &op, const RddPtr &input, double low, double high, std::int64_t seed) {
    const auto makeSampler = [low, high, seed, isPython = op.isPython()](Work &work) -> Sampler {
        return [low, high, isPython, python = pythonRandomFor(seed, work.partition),
                jvm = XorShiftRandom(seed + work.partition)](const Value &) mutable {
            const double drawn = isPython ? python.random() : jvm.nextDouble();
            return low <= drawn && drawn < high ? 1 : 0;
        };
    };
    return op.pipe(input, pipes::sample(makeSampler), {.keepsPartitioner = true});
}

std::vector<Value> takeSample(Operation &op, const RddPtr &input, bool withReplacement, std::int64_t size,
                              std::int64_t seed) {
    const std::int64_t total =
        size == 0 || (op.isPython() && input->partitionCount() == 0) ? 0 : count(op, input);
    if (total == 0) {
        return {};
    }
    PythonRandom python(seed);
    JavaRandom jvm(seed);
    std::vector<Value> drawn;
    if (!withReplacement && size >= total) {
        drawn = op.runFlat(input);
    } else {
        checkAllocation(static_cast<double>(size) * sizeof(Value));
        const double fraction = safeFraction(op.isPython(), withReplacement, static_cast<double>(size),
                                             static_cast<double>(total));
        for (bool isFirst = true; std::ssize(drawn) < size; isFirst = false) {
            const std::int64_t next = !op.isPython() ? jvm.nextInt()
                                      : isFirst      ? seed
                                                     : python.randint(0, INT64_MAX);
            drawn = op.runFlat(sample(op, input, {withReplacement, fraction, next, Role::Sample}));
        }
    }
    if (op.isPython()) {
        python.shuffle(drawn);
    } else {
        for (auto last = static_cast<std::int32_t>(drawn.size()) - 1; last > 0; --last) {
            std::swap(drawn[last], drawn[jvm.nextInt(last + 1)]);
        }
    }
    drawn.resize(std::min<std::size_t>(drawn.size(), size));
    return drawn;
}

} // namespace stagelight::operations
