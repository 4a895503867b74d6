#include "engine/eval/Expressions.h"

#include "engine/eval/Attributes.h"

namespace stagelight::node {
namespace {

/// A batch of results as plain values, borrowed where they already are.
std::span<const Value> flatResults(const Expr &expr, BatchFrame &batch, Column &scratch) {
    const Column &results = expr.evaluateBatch(batch, scratch);
    if (!results.isTuples()) {
        return results.values;
    }
    scratch = Column(results);
    return scratch.flatten();
}

class Constant final : public Expr {
public:
    Value evaluate(Frame & /*frame*/) const override { return constant; }
    const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const override {
        scratch.values.assign(batch.input.size(), constant);
        return scratch;
    }
};

class Binary final : public Expr {
public:
    Binary(Primitive primitive, ExprPtr left, ExprPtr right)
        : primitive(primitive), left(std::move(left)), right(std::move(right)) {}

    Value evaluate(Frame &frame) const override {
        Value leftScratch;
        Value rightScratch;
        const Value &first = left->peek(frame, leftScratch);
        const Value &second = right->peek(frame, rightScratch);
        frame.runtime.at = span;
        return primitive.scalar(first, second);
    }
    const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const override {
        Column leftScratch;
        Column rightScratch;
        const std::span<const Value> first = flatResults(*left, batch, leftScratch);
        primitive.columns(first, flatResults(*right, batch, rightScratch), scratch.values);
        return scratch;
    }
    const Primitive *asFold(std::optional<std::int64_t> field) const override {
        const bool folds = field ? left->asFieldOf(0) == field && right->asFieldOf(1) == field
                                 : left->localSlot == 0 && right->localSlot == 1;
        return folds ? &primitive : nullptr;
    }

private:
    Primitive primitive;
    ExprPtr left;
    ExprPtr right;
};

class Field final : public Expr {
public:
    Field(ExprPtr object, std::int64_t index, Primitive otherwise)
        : object(std::move(object)), index(index), otherwise(otherwise) {}

    Value evaluate(Frame &frame) const override {
        Value scratch;
        return take(object->peek(frame, scratch), frame);
    }
    const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const override {
        Column whole;
        const Column &objects = object->evaluateBatch(batch, whole);
        if (std::cmp_less(index, objects.fields.size())) {
            return &objects == &whole ? scratch = std::move(whole.fields[index]) : objects.fields[index];
        }
        scratch.values.resize(objects.size());
        for (std::size_t row = 0; row < scratch.values.size(); ++row) {
            scratch.values[row] = take(objects.row(row), batch.frame);
        }
        return scratch;
    }
    std::optional<std::int64_t> asFieldOf(int parameter) const override {
        return object->localSlot == parameter ? std::optional(index) : std::nullopt;
    }

private:
    Value take(const Value &value, Frame &frame) const {
        if (isPlainTuple(value) && std::cmp_less(index, itemsOf(value).size())) {
            return itemsOf(value)[index];
        }
        frame.runtime.at = span;
        return otherwise.scalar(value, Value::integer(index));
    }

    ExprPtr object;
    std::int64_t index;
    Primitive otherwise;
};

class MakeTuple final : public Expr {
public:
    explicit MakeTuple(Exprs items) : items(std::move(items)) {}

    Value evaluate(Frame &frame) const override {
        Ref<Tuple> tuple = Tuple::create(items.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            tuple->items()[index] = items[index]->copy(frame);
        }
        return tuple;
    }
    const Column &evaluateBatch(BatchFrame &batch, Column &scratch) const override {
        if (items.empty()) {
            return Expr::evaluateBatch(batch, scratch);
        }
        scratch.fields.resize(items.size());
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Column &results = items[index]->evaluateBatch(batch, scratch.fields[index]);
            if (&results != &scratch.fields[index]) {
                scratch.fields[index] = results;
            }
        }
        return scratch;
    }
    std::span<const ExprPtr> tupleItems() const override { return items; }

private:
    Exprs items;
};

template <class Node, class... Parts>
ExprPtr at(Span span, Parts &&...parts) {
    ExprPtr node = std::make_unique<Node>(std::forward<Parts>(parts)...);
    node->span = span;
    return node;
}

} // namespace

ExprPtr constant(Value value) {
    ExprPtr node = std::make_unique<Constant>();
    node->constant = std::move(value);
    return node;
}

ExprPtr binary(Primitive primitive, ExprPtr left, ExprPtr right, Span span) {
    return at<Binary>(span, primitive, std::move(left), std::move(right));
}

ExprPtr field(ExprPtr object, std::int64_t index, Primitive otherwise, Span span) {
    return at<Field>(span, std::move(object), index, otherwise);
}

ExprPtr tuple(Exprs items) {
    return std::make_unique<MakeTuple>(std::move(items));
}

ExprPtr conditional(ExprPtr condition, ExprPtr whenTrue, ExprPtr whenFalse) {
    return expression([condition = std::move(condition), whenTrue = std::move(whenTrue),
                       whenFalse = std::move(whenFalse)](Frame &frame) {
        return (frame.runtime.language.test(condition->evaluate(frame)) ? whenTrue : whenFalse)
            ->evaluate(frame);
    });
}

ExprPtr logical(bool isAnd, ExprPtr left, ExprPtr right) {
    return expression([isAnd, left = std::move(left), right = std::move(right)](Frame &frame) {
        Value first = left->evaluate(frame);
        return frame.runtime.language.test(first) == isAnd ? right->evaluate(frame) : std::move(first);
    });
}

ExprPtr attribute(ExprPtr object, Value name, Span span) {
    return expression([object = std::move(object), name = std::move(name), span](Frame &frame) {
        Value scratch;
        const Value &owner = object->peek(frame, scratch);
        frame.runtime.at = span;
        return getAttribute(frame.runtime.language, owner, name);
    });
}

ExprPtr lacking(std::string feature, Span span) {
    return expression([feature = std::move(feature), span](Frame &frame) -> Value {
        frame.runtime.at = span;
        unsupported(feature);
    });
}

} // namespace stagelight::node
