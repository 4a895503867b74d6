#pragma once

#include "engine/api/Binding.h"
#include "engine/operations/Session.h"
#include "engine/operations/Statistics.h"

/// The objects through which programs hold Spark's.
namespace stagelight {

/// An object of one of a Binding's types.
class SparkObject : public Object {
public:
    explicit SparkObject(const Type &type) : ownType(type) {}
    const Type *type() const override { return &ownType; }

private:
    const Type &ownType;
};

class RddObject : public SparkObject {
public:
    RddObject(const Type &type, std::shared_ptr<Session> session, RddPtr rdd)
        : SparkObject(type), session(std::move(session)), rdd(std::move(rdd)) {}

    std::optional<std::string> repr() const override;
    Ref<Iterator> iterate() override;
    void serialize(Writer &out) const override;

    const std::shared_ptr<Session> session;
    const RddPtr rdd;
};

/// A SparkConf, or the settings that a session's builder has gathered.
class ConfObject final : public SparkObject {
public:
    ConfObject(const Type &type, Conf conf) : SparkObject(type), conf(std::move(conf)) {}
    void serialize(Writer &out) const override;

    Conf conf;
    bool isOfSession = false; ///< It is `spark.conf`, where Spark has defaults that this lacks.
};

/// A SparkContext or a SparkSession. The `sc` and `spark` that a program finds ready start theirs on first
/// use.
class ContextObject final : public SparkObject {
public:
    explicit ContextObject(const Type &type, std::shared_ptr<Session> started = nullptr,
                           Ref<ConfObject> ownConf = {})
        : SparkObject(type), ownConf(std::move(ownConf)), started(std::move(started)) {}

    const std::shared_ptr<Session> &session() const;
    bool equals(const Value &other) const override;
    std::optional<std::string> repr() const override;
    void serialize(Writer &out) const override;

    /// The settings of a session from newSession, by which it is known. Null for the first session.
    const Ref<ConfObject> ownConf;

private:
    mutable std::shared_ptr<Session> started;
};

class StorageLevelObject final : public SparkObject {
public:
    StorageLevelObject(const Type &type, StorageLevel level) : SparkObject(type), level(level) {}

    Value attribute(const Value &name) override;
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override { return level.replication; }
    std::optional<std::string> repr() const override;

    const StorageLevel level;
};

class PartitionerObject final : public SparkObject {
public:
    PartitionerObject(const Type &type, Partitioner partitioner)
        : SparkObject(type), partitioner(std::move(partitioner)) {}

    Value attribute(const Value &name) override;
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override { return partitioner.count; }
    std::optional<std::string> repr() const override;
    void serialize(Writer &out) const override;

    const Partitioner partitioner;
};

class StatisticsObject final : public SparkObject {
public:
    StatisticsObject(const Type &type, operations::Moments moments) : SparkObject(type), moments(moments) {}
    std::optional<std::string> repr() const override;
    void serialize(Writer &out) const override;

    const operations::Moments moments;
};

} // namespace stagelight
