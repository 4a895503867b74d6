#pragma once

#include "engine/eval/Native.h"
#include "engine/operations/Dialect.h"

#include <map>

namespace stagelight {

struct FrameTypes;
struct SparkMethod;

/// Spark as one language spells it: the types of its objects, and the few conversions that differ.
/// Each language has one, which is immortal and never changes.
class Binding {
public:
    /// That of the running program.
    static const Binding &current();
    virtual ~Binding() = default;

    /// The value as something callable, or Unbound.
    virtual Value asFunction(const Value &value) const = 0;
    /// The rule that a value stands for, if it is a partitioner.
    virtual std::optional<Partitioner> asPartitioner(const Value &value) const = 0;
    /// A dict or map; `counts` asks for Python's defaultdict(int).
    virtual Value makeMap(KeyTable entries, bool counts) const = 0;
    /// Makes an error from Spark catchable under the name that it has in this language.
    virtual void translate(ProgramError &error) const = 0;
    const SparkMethod &methodOf(const Native &native) const { return *methods.at(&native).method; }
    /// Whether it belongs to DataFrames, whose errors have exceptions of their own.
    bool isOfFrames(const Native &native) const { return methods.at(&native).isOfFrames; }

    /// For setting it up.
    Type *define(std::string name, const std::vector<SparkMethod> &table);
    void addTable(Type &type, const std::vector<SparkMethod> &table,
                  NativeSpec::Role role = NativeSpec::Role::Method);

    Dialect dialect;
    Type *rddType = nullptr;
    Type *fusedRddType = nullptr;
    Type *contextType = nullptr;
    Type *confType = nullptr;
    Type *sessionType = nullptr;
    Type *builderType = nullptr;
    Type *broadcastType = nullptr;
    Type *accumulatorType = nullptr;
    Type *storageLevelType = nullptr;
    Type *statisticsType = nullptr;
    Type *partitionerType = nullptr;
    /// Scalding's, which only Scala has.
    Type *pipeType = nullptr;
    Type *groupedType = nullptr;
    Type *valuePipeType = nullptr;
    std::shared_ptr<const FrameTypes> frames;

protected:
    /// Defines the types above, with the methods that the tables give this language.
    Binding(const Dialect &dialect, const Type *root);
    /// What Spark says when a task fails a job.
    static std::string jobAbortedMessage(const ProgramError &error);

private:
    struct Member {
        const SparkMethod *method = nullptr;
        bool isOfFrames = false;
    };

    const Type *root;
    std::map<const Native *, Member> methods;
    bool isDefiningFrames = false;
};

Value constructorFrom(std::string_view name, std::string_view parameters, Value (*invoke)(Call &));

const Binding &pythonBinding();
const Binding &scalaBinding();

} // namespace stagelight
