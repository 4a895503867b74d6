#include "engine/api/frames/UnionByName.h"

#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/plan/Plans.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

/// The number of fields if there is none.
std::size_t placeOfName(const sql::Schema &fields, const std::string &name) {
    return std::ranges::find_if(fields,
                                [&](const sql::Field &own) { return sql::sameName(own.name, name); }) -
           fields.begin();
}

/// The left's fields and then those that only the right has, at every depth.
sql::DataType withFieldsOfBoth(sql::DataType left, const sql::DataType &right, bool allowsMissing) {
    if (left.kind != right.kind || !left.isNested()) {
        return left;
    }
    sql::Schema fields = left.fields();
    for (const sql::Field &field : right.fields()) {
        if (const std::size_t place = placeOfName(fields, field.name); place < fields.size()) {
            fields[place].type = withFieldsOfBoth(fields[place].type, field.type, allowsMissing);
        } else {
            fields.push_back(field);
        }
    }
    for (const sql::Field &field : fields) {
        const auto count = [&](const sql::DataType &side) {
            return std::ranges::count_if(
                side.fields(), [&](const sql::Field &own) { return sql::sameName(own.name, field.name); });
        };
        if (count(left) > 1 || count(right) > 1) {
            sql::reject({}, "COLUMN_ALREADY_EXISTS",
                        fmt::format("There are two columns called `{}`.", field.name),
                        "Rename or drop one of them first.");
        }
        if (count(left) != count(right) && !allowsMissing) {
            sql::reject({}, "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES",
                        fmt::format("Cannot resolve column name \"{}\" in both DataFrames.", field.name),
                        "Pass allowMissingColumns to fill it with nulls.");
        }
    }
    left.parts = std::make_shared<const sql::Schema>(std::move(fields));
    return left;
}

bool namesFieldsAlike(const sql::DataType &own, const sql::DataType &wanted) {
    return own.kind != wanted.kind || !own.isNested() ||
           std::ranges::equal(
               own.fields(), wanted.fields(), [](const sql::Field &one, const sql::Field &other) {
                   return sql::sameName(one.name, other.name) && namesFieldsAlike(one.type, other.type);
               });
}

sql::ExprPtr withFieldsAs(const sql::ExprPtr &value, const sql::Field &own, const sql::DataType &wanted);

/// A named value for each wanted field. `values` are those of `own`.
sql::Exprs inWantedOrder(const sql::Exprs &values, const sql::Schema &own, const sql::Schema &wanted) {
    sql::Exprs arranged;
    for (const sql::Field &field : wanted) {
        const std::size_t place = placeOfName(own, field.name);
        const sql::ExprPtr value = place < own.size() ? withFieldsAs(values[place], own[place], field.type)
                                                      : sql::nullLiteral(field.type);
        arranged.push_back(value->is(sql::Expr::Column) ? value : sql::alias(value, field.name));
    }
    return arranged;
}

sql::ExprPtr withFieldsAs(const sql::ExprPtr &value, const sql::Field &own, const sql::DataType &wanted) {
    if (namesFieldsAlike(own.type, wanted)) {
        return value;
    }
    if (wanted.is(sql::DataType::Map)) {
        unsupported("unionByName of maps that hold structs with other fields");
    }
    if (wanted.is(sql::DataType::Array)) {
        const std::string name = fmt::format("x_{}", sql::freshId());
        return sql::call("transform",
                         {value, sql::lambda({name}, withFieldsAs(sql::columnName({name}), own.type.element(),
                                                                  wanted.element().type))});
    }
    sql::Exprs parts;
    for (const sql::Field &field : own.type.fields()) {
        parts.push_back(sql::item(value, sql::stringLiteral(field.name)));
    }
    const sql::ExprPtr whole = sql::call("struct", inWantedOrder(parts, own.type.fields(), wanted.fields()));
    return own.nullable ? sql::caseWhen({sql::call("isnotnull", {value}), whole}) : whole;
}

} // namespace

sql::PlanPtr unionByName(const sql::PlanPtr &left, const sql::PlanPtr &right, bool allowsMissing) {
    const sql::DataType all = withFieldsOfBoth(sql::DataType::structOf(left->schema()),
                                               sql::DataType::structOf(right->schema()), allowsMissing);
    const auto aligned = [&](const sql::PlanPtr &side) {
        return sql::project(side, inWantedOrder(side->output, side->schema(), all.fields()));
    };
    return sql::unionAll(aligned(left), aligned(right));
}

} // namespace stagelight::frames
