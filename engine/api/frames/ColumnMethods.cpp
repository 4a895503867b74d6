// The methods and operators of a Column, and windows.

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/library/python/Objects.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Errors.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

class WindowObject final : public DriverObject {
public:
    struct Clause {
        Exprs partitionBy;
        Exprs orderBy;
        std::optional<sql::WindowFrame> frame;
    };
    explicit WindowObject(Clause clause) : DriverObject(*types().window), clause(std::move(clause)) {}

    const Clause clause;
};

const ExprPtr &exprOf(const SparkCall &c) {
    return c.self<ColumnObject>().expr;
}

/// A method that is a call of one of SQL's functions or operators, with the column and the arguments.
struct ColumnOperator {
    enum class Form : std::uint8_t { Plain, Reflected, Negated };
    std::string_view python; ///< Names, with spaces between.
    std::string_view scala;
    std::string_view function;
    std::string_view description;
    const char *parameters = "other";
    Form form = Form::Plain;
};

const std::vector<ColumnOperator> &columnOperators() {
    using enum ColumnOperator::Form;
    static const std::vector<ColumnOperator> operators{
        {"__add__", "+ plus", "+", "The sum."},
        {"__sub__", "- minus", "-", "The difference."},
        {"__mul__", "* multiply", "*", "The product."},
        {"__truediv__", "/ divide", "/", "The quotient."},
        {"__mod__", "% mod", "%", "The remainder."},
        {"__pow__", "", "power", "The power."},
        {"__radd__", "", "+", "The sum, with the column on the right."},
        {"__rmul__", "", "*", "The product, with the column on the right."},
        {"__rsub__", "", "-", "The difference, with the column on the right.", "other", Reflected},
        {"__rtruediv__", "", "/", "The quotient, with the column on the right.", "other", Reflected},
        {"__rmod__", "", "%", "The remainder, with the column on the right.", "other", Reflected},
        {"__rpow__", "", "power", "The power, with the column on the right.", "other", Reflected},
        {"__eq__", "=== equalTo", "=", "Whether they are equal; null if either is null."},
        {"__ne__", "=!= !== notEqual", "=", "Whether they differ; null if either is null.", "other", Negated},
        {"eqNullSafe", "<=> eqNullSafe", "<=>", "Whether they are equal, counting two nulls as equal."},
        {"__lt__", "< lt", "<", "Whether it is less."},
        {"__le__", "<= leq", "<=", "Whether it is less or equal."},
        {"__gt__", "> gt", ">", "Whether it is greater."},
        {"__ge__", ">= geq", ">=", "Whether it is greater or equal."},
        {"__and__ __rand__", "&& and", "and", "Whether both conditions hold."},
        {"__or__ __ror__", "|| or", "or", "Whether either condition holds."},
        {"__invert__", "unary_!", "not", "The opposite of a condition.", ""},
        {"__neg__", "unary_-", "negative", "The number with its sign changed.", ""},
        {"bitwiseAND", "bitwiseAND", "&", "The bits that are set in both."},
        {"bitwiseOR", "bitwiseOR", "|", "The bits that are set in either."},
        {"bitwiseXOR", "bitwiseXOR", "^", "The bits that are set in just one."},
        {"isNull", "isNull", "isNull", "Whether it is null.", ""},
        {"isNotNull", "isNotNull", "isNotNull", "Whether it is not null.", ""},
        {"isNaN", "isNaN", "isNaN", "Whether it is NaN.", ""},
        {"like", "like", "like", "Whether it matches a pattern with % and _."},
        {"ilike", "ilike", "ilike", "The same as like, ignoring case."},
        {"rlike", "rlike", "rlike", "Whether a regular expression matches in it."},
        {"contains", "contains", "contains", "Whether the text has another in it."},
        {"startswith", "startsWith", "startswith", "Whether the text starts with another."},
        {"endswith", "endsWith", "endswith", "Whether the text ends with another."},
        {"substr", "substr", "substr", "Part of the text, counting from 1.", "startPos, length"},
    };
    return operators;
}

ExprPtr methodCall(std::string_view name, Exprs operands) {
    sql::Expr call = *sql::call(std::string(name), std::move(operands));
    call.isMethod = true;
    return sql::share(std::move(call));
}

Value applyColumnOperator(SparkCall &c) {
    const ColumnOperator &op = *std::ranges::find_if(columnOperators(), [&](const ColumnOperator &each) {
        return py::isAmong(c.call.native.spec.name, c.isPython() ? each.python : each.scala);
    });
    Exprs operands;
    for (std::size_t index = 0; c.call.has(index); ++index) {
        operands.push_back(toOperand(c.call[index]));
    }
    if (op.form == ColumnOperator::Form::Reflected) {
        std::ranges::reverse(operands);
    }
    const ExprPtr result = methodCall(op.function, std::move(operands));
    return columnValue(op.form == ColumnOperator::Form::Negated ? methodCall("not", {result}) : result);
}

Value nameColumn(SparkCall &c) {
    if (const std::optional<Encoder> element = declaredEncoder(c.raw("types"))) {
        const Ref<ColumnObject> typed = make<ColumnObject>(exprOf(c));
        typed->element = element;
        return typed;
    }
    refuseArguments(c, {"metadata"});
    std::vector<std::string> names = toNames(c.call.rest);
    if (names.empty()) {
        fail("TypeError", "alias needs a name");
    }
    const Ref<ColumnObject> named =
        make<ColumnObject>(sql::aliases(sql::withoutAlias(exprOf(c)), std::move(names)));
    named->element = c.self<ColumnObject>().element;
    return named;
}

Value castColumn(SparkCall &c) {
    return columnValue(sql::cast(exprOf(c), toDataType(c.call[1]), c.call.native.spec.name == "try_cast"));
}

/// asc, desc_nulls_first and the like, whose name says the order.
Value orderColumn(SparkCall &c) {
    const std::string_view name = c.call.native.spec.name;
    const bool placesNulls = name.find("nulls") != std::string_view::npos;
    return columnValue(sql::sortOrder(exprOf(c), name.starts_with("asc"),
                                      placesNulls ? std::optional(name.ends_with("first")) : std::nullopt));
}

Value columnItem(SparkCall &c) {
    if (c.isPython() && py::isInstance(c.call[1], py::sliceType())) {
        return columnValue(sql::call("substr", {exprOf(c), toOperand(py::attributeOf(c.call[1], "start")),
                                                toOperand(py::attributeOf(c.call[1], "stop"))}));
    }
    return columnValue(sql::item(exprOf(c), toOperand(c.call[1])));
}

Value columnAttribute(SparkCall &c) {
    const std::string_view name = c.call.text(1);
    const auto &lacking = types().column->lacking;
    return name.starts_with("__") || std::ranges::find(lacking, name) != lacking.end() ? Value()
                                                                                       : columnItem(c);
}

Value isAmongChoices(SparkCall &c) {
    Exprs operands{exprOf(c)};
    for (const Value &choice : spread(c.call.rest)) {
        operands.push_back(toOperand(choice));
    }
    return columnValue(operands.size() == 1 ? sql::booleanLiteral(false)
                                            : sql::call("in", std::move(operands)));
}

/// `when` and `otherwise` after `when`.
Value extendCase(SparkCall &c) {
    Exprs branches = exprOf(c)->children;
    if (!exprOf(c)->is(sql::Expr::Case) || branches.size() % 2 == 1) {
        fail("IllegalArgumentException",
             std::string(c.call.native.spec.name) +
                 "() can only be applied on a Column previously generated by when(), and before otherwise()");
    }
    for (std::size_t index = 1; c.call.has(index); ++index) {
        branches.push_back(toOperand(c.call[index]));
    }
    return columnValue(sql::caseWhen(std::move(branches)));
}

Value overWindow(SparkCall &c) {
    const WindowObject::Clause window =
        c.call.has(1) ? c.call.object<WindowObject>(1, "a window").clause : WindowObject::Clause();
    return columnValue(sql::over(exprOf(c), window.partitionBy, window.orderBy, window.frame));
}

Value refuseTruth(SparkCall & /*c*/) {
    sql::raise("PySparkValueError", "CANNOT_CONVERT_COLUMN_INTO_BOOL",
               "Cannot convert column into bool: please use '&' for 'and', '|' for 'or', '~' for 'not' when "
               "building DataFrame boolean expressions.",
               "Put each comparison in parentheses: (col('a') > 1) & (col('b') < 2).");
}

MethodTable namedColumnMethods() {
    return {
        {"alias", "*alias, metadata?", "*alias", "Gives the column a name.", "col('age').alias('years')",
         nameColumn},
        {"name", "*alias, metadata?", "*alias", "The same as alias.", "", nameColumn},
        {"as", nullptr, "*alias, types?", "Gives the column a name, or a Scala type.", "", nameColumn},
        {"cast", "dataType", same, "Converts to another type, and fails on a value that does not fit.",
         "col('age').cast('int')", castColumn},
        {"astype", "dataType", nullptr, "The same as cast.", "", castColumn},
        {"try_cast", "dataType", same, "Converts to another type, with null for a value that does not fit.",
         "", castColumn},
        {"getItem", "key", same, "An item of an array or a map.", "", columnItem},
        {"withField", "fieldName, col", same, "A struct with a field added or replaced.", "",
         [](SparkCall &c) {
             return columnValue(sql::call("struct.with", {exprOf(c), sql::stringLiteral(c.text("fieldName")),
                                                          toColumn(c.raw("col"))}));
         }},
        {"dropFields", "*fieldNames", same, "A struct without these fields.", "",
         [](SparkCall &c) {
             Exprs operands{exprOf(c)};
             std::ranges::transform(toNames(c.call.rest), std::back_inserter(operands), sql::stringLiteral);
             return columnValue(sql::call("struct.without", std::move(operands)));
         }},
        {"getField", "name", same, "A field of a struct.", "", columnItem},
        {"__getitem__", "key", nullptr, "An item of an array, a map or a struct.", "", columnItem},
        {"apply", nullptr, "key", "An item of an array, a map or a struct.", "", columnItem},
        {"__getattr__", "name", nullptr, "A field of a struct.", "", columnAttribute},
        {"isin", "*cols", same, "Whether the value is one of these.", "col('year').isin(1, 2)",
         isAmongChoices},
        {"isInCollection", nullptr, "*values", "Whether the value is one of these.", "", isAmongChoices},
        {"between", "lowerBound, upperBound", same,
         "Whether the value lies between these two, both included.", "",
         [](SparkCall &c) {
             return columnValue(sql::call("and", {sql::call(">=", {exprOf(c), toOperand(c.call[1])}),
                                                  sql::call("<=", {exprOf(c), toOperand(c.call[2])})}));
         }},
        {"when", "condition, value", same, "Adds a case.", "", extendCase},
        {"otherwise", "value", same, "The value where no case holds.", "", extendCase},
        {"over", "window", "window?", "Works the function out over a window of rows.", "", overWindow},
        {"__bool__", "", nullptr, "A column is neither true nor false.", "", refuseTruth},
        {"__contains__", "item", nullptr, "A column cannot be searched with `in`.", "",
         [](SparkCall &) -> Value {
             sql::raise("PySparkValueError", "CANNOT_APPLY_IN_FOR_COLUMN",
                        "Cannot apply 'in' operator against a column.", "Use contains, or array_contains.");
         }},
    };
}

/// `Window.orderBy` starts from nothing, and a WindowSpec's from itself.
WindowObject::Clause windowSoFar(const SparkCall &c) {
    return c.call.native.isMethod() ? c.self<WindowObject>().clause : WindowObject::Clause();
}

template <Exprs WindowObject::Clause::*Keys>
Value windowWithKeys(SparkCall &c) {
    WindowObject::Clause clause = windowSoFar(c);
    clause.*Keys = toColumns(c.call.rest);
    return make<WindowObject>(std::move(clause));
}

template <bool ByRows>
Value windowWithFrame(SparkCall &c) {
    WindowObject::Clause clause = windowSoFar(c);
    // Python programs write -sys.maxsize for no bound.
    const std::int64_t start = c.integer("start");
    clause.frame = {ByRows, start <= -INT64_MAX ? INT64_MIN : start, c.integer("end")};
    return make<WindowObject>(std::move(clause));
}

} // namespace

const MethodTable &columnMethods() {
    static const MethodTable table = [] {
        MethodTable rows = namedColumnMethods();
        for (const ColumnOperator &op : columnOperators()) {
            for (const std::string_view name : wordsOf(op.python)) {
                rows.push_back({name, op.parameters, nullptr, op.description, "", applyColumnOperator});
            }
            for (const std::string_view name : wordsOf(op.scala)) {
                rows.push_back({name, nullptr, op.parameters, op.description, "", applyColumnOperator});
            }
        }
        for (const std::string_view name :
             wordsOf("asc desc asc_nulls_first asc_nulls_last desc_nulls_first desc_nulls_last")) {
            rows.push_back({name, "", same, "An order to sort by.", "", orderColumn});
        }
        return rows;
    }();
    return table;
}

const MethodTable &windowMethods() {
    static const MethodTable table{
        {"partitionBy", "*cols", same, "Gives each group of rows a window of its own.",
         "Window.partitionBy('shop')", windowWithKeys<&WindowObject::Clause::partitionBy>},
        {"orderBy", "*cols", same, "Orders the rows within a window.", "Window.orderBy('year')",
         windowWithKeys<&WindowObject::Clause::orderBy>},
        {"rowsBetween", "start, end", same, "Limits a window to rows counted from the current one.", "",
         windowWithFrame<true>},
        {"rangeBetween", "start, end", same, "Limits a window to values near the current row's.", "",
         windowWithFrame<false>},
    };
    return table;
}

} // namespace stagelight::frames
