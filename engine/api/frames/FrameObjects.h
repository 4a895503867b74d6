#pragma once

#include "engine/api/frames/Encoder.h"
#include "engine/api/frames/Frames.h"
#include "engine/library/python/Objects.h"
#include "engine/sql/Query.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"

/// The objects through which programs hold queries, and what their methods are written with.
namespace stagelight {

/// One language's types and modules. They are immortal, and never change.
struct FrameTypes {
    Type *frame = nullptr;
    Type *grouped = nullptr;
    Type *keyed = nullptr;
    Type *missingValues = nullptr;
    Type *statistics = nullptr;
    Type *column = nullptr;
    Type *window = nullptr;
    Type *windowStart = nullptr;
    Type *row = nullptr;
    Type *reader = nullptr;
    Type *writer = nullptr;
    Type *catalog = nullptr;
    Type *registry = nullptr;
    Type *userFunction = nullptr;
    Type *sqlContext = nullptr;
    Type *functions = nullptr;
    Type *implicits = nullptr;
    Type *notebook = nullptr;
    Type *encoders = nullptr;
    Type *encoder = nullptr;
    Type *structField = nullptr;
    std::map<sql::DataType::Kind, Type *> dataTypes;
};

namespace frames {

using ContextPtr = std::shared_ptr<sql::Context>;
using py::wordsOf;
using sql::ExprPtr;
using sql::Exprs;
using sql::PlanPtr;

inline constexpr const char *same = SparkMethod::same;
inline constexpr const char *attribute = SparkMethod::attribute;

const FrameTypes &types();
bool isPython();
/// Of the session that the method is called on, or else the first, with its settings as they now are.
ContextPtr contextOf(const SparkCall &c);
/// Takes over what `spark.conf` now says.
void followSettings(sql::Context &context);
/// What `spark.conf` gives in that session.
Ref<ConfObject> settingsOf(const sql::Context &context);
/// The session as an object of this type, such as its catalog.
Value sessionObject(const Type &type, const sql::Context &context);

/// An object that only the driver can use.
class DriverObject : public SparkObject {
public:
    using SparkObject::SparkObject;
    void serialize(Writer &out) const override;
};

/// A resolved query. In Scala it may be a Dataset of something other than Rows.
struct Frame {
    ContextPtr context;
    PlanPtr plan;
    std::optional<Encoder> element;

    /// `next` resolved, as a DataFrame.
    Frame with(const PlanPtr &next) const;
    /// The same for a plan whose rows are like this one's.
    Frame keeping(const PlanPtr &next) const;
    /// From a row to what the program sees of it.
    Value decoder() const;
    /// The same for a TypedFunction: Unbound where the only column is that already.
    Value taskDecoder() const;
    std::vector<Value> decoded(std::vector<Value> rows) const;
};

class FrameObject final : public DriverObject {
public:
    explicit FrameObject(Frame frame, const Type &type = *types().frame)
        : DriverObject(type), frame(std::move(frame)) {}
    std::optional<std::string> repr() const override;
    Ref<Iterator> iterate() override;

    const Frame frame;
    /// Kept so that collecting again, or asking for `.rdd` again, reuses what has run.
    std::unique_ptr<sql::Query> query;
    Value rdd;
    StorageLevel storage;
};

class ColumnObject final : public DriverObject {
public:
    explicit ColumnObject(ExprPtr expr) : DriverObject(*types().column), expr(std::move(expr)) {}
    std::optional<std::string> repr() const override;
    Ref<Iterator> iterate() override;

    const ExprPtr expr;
    std::optional<Encoder> element; ///< From Scala's `as[T]`.
};

/// What Scala's `Encoders` gives.
class EncoderObject final : public DriverObject {
public:
    explicit EncoderObject(Encoder encoder) : DriverObject(*types().encoder), encoder(std::move(encoder)) {}

    const Encoder encoder;
};

/// Of the DataFrame, or its `na` or `stat`, that the method is called on.
const Frame &frameOf(const SparkCall &c);
const Frame &frameArgument(const SparkCall &c, std::size_t index);
/// The result of a lazy call, which a preview shows.
Value made(const SparkCall &c, Frame frame);
inline Value derived(const SparkCall &c, const PlanPtr &plan) {
    return made(c, frameOf(c).with(plan));
}
inline Value kept(const SparkCall &c, const PlanPtr &plan) {
    return made(c, frameOf(c).keeping(plan));
}
void preview(const SparkCall &c, const Frame &frame);

inline Value columnValue(ExprPtr expr) {
    return make<ColumnObject>(std::move(expr));
}
/// Null unless the value is a Column, or a Scala symbol.
ExprPtr tryColumn(const Value &value);
/// A Column, or the name of one.
ExprPtr toColumn(const Value &value);
/// A Column, or else a constant.
ExprPtr toOperand(const Value &value);
/// The arguments, or the items of the only one if it is a collection.
std::vector<Value> spread(std::span<const Value> arguments);
Exprs toColumns(std::span<const Value> arguments);
std::string toName(const Value &value);
std::vector<std::string> toNames(std::span<const Value> arguments);
/// Of a dict or a map, or Scala's pairs.
std::vector<std::pair<Value, Value>> toEntries(const Value &map);
/// As an option's or a setting's value.
std::string toOptionText(const Value &value);
Value nameList(const std::vector<std::string> &names);

/// Raises for an argument of the wrong kind, under PySpark's name for the condition.
[[noreturn]] void wrongArgument(std::string_view condition, std::string_view expected, const Value &given,
                                std::string hint = {});
/// Stops if any of these optional arguments was passed.
void refuseArguments(const SparkCall &c, std::initializer_list<std::string_view> names);

} // namespace frames
} // namespace stagelight
