#include "engine/pipeline/Suggestions.h"

#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Links.h"
#include "engine/pipeline/TermForms.h"
#include "engine/sql/types/DataType.h"
#include "engine/trace/Trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace stagelight::pipeline {
namespace {

bool isNumberType(std::string_view type) {
    return isOneOf(type, "tinyint smallint int bigint float double") || type.starts_with("decimal");
}

bool looksLikeId(const std::string &column) {
    const std::string name = sql::foldName(column);
    return name == "id" || name.ends_with("_id") || column.ends_with("Id") || column.ends_with("ID");
}

std::string usualAlias(const Term &aggregate) {
    std::string name =
        aggregate.form == "rows" ? "count" : fmt::format("{}_{}", aggregate.form, aggregate.column);
    std::ranges::replace_if(name, [](char c) { return c == '.' || c == ' ' || c == '`'; }, '_');
    return name;
}

void setOperand(Term &term, Parameter::Kind kind, const std::string &typed, const trace::Table &table) {
    const TermForm &form = *termForm(kind, term.form);
    const auto column = std::ranges::find(table.columns, term.column);
    const std::string type = column == table.columns.end() ? "" : table.types[column - table.columns.begin()];
    const bool comparesText =
        kind == Parameter::Kind::Condition && (isOneOf(form.name, "contains starts ends") ||
                                               (type == "string" && isOneOf(form.name, "equal unequal")));
    const bool isLiteral = isNumberText(typed) || (type == "boolean" && isOneOf(typed, "true false"));
    const bool isColumn = kind == Parameter::Kind::JoinKeys ||
                          (form.takesColumnAsOperand() && std::ranges::count(table.columns, typed) > 0);
    term.operand = form.hasOperand() ? typed : "";
    term.operandKind = !form.hasOperand()           ? Term::Operand::Text
                       : isColumn                   ? Term::Operand::Column
                       : isLiteral && !comparesText ? Term::Operand::Literal
                                                    : Term::Operand::Text;
}

/// Picks columns for what they hold. Without a preview there is one, as a text file has.
class ColumnChooser {
public:
    explicit ColumnChooser(const trace::Table *known)
        : table(known && !known->columns.empty() ? *known : unknown()) {}
    explicit ColumnChooser(const trace::Preview *input)
        : ColumnChooser(input && input->table ? &*input->table : nullptr) {}

    const std::string &name(std::size_t column) const { return table.columns[column]; }
    bool isNumber(std::size_t column) const { return isNumberType(table.types[column]); }
    bool isText(std::size_t column) const { return table.types[column] == "string"; }

    /// The column with the highest score; the first among equals. A name that two have cannot be used.
    template <class Score>
    std::size_t best(Score score) const {
        constexpr std::size_t mostConsidered = 200;
        std::size_t found = 0;
        int highest = INT_MIN;
        for (std::size_t i = 0; i < std::min(table.columns.size(), mostConsidered); ++i) {
            const bool isUsable =
                std::ranges::count(table.columns, name(i)) == 1 && !table.types[i].starts_with("map");
            if (const int own = score(i) - (isUsable ? 0 : 1000); own > highest) {
                highest = own;
                found = i;
            }
        }
        return found;
    }

    std::size_t unused(const std::vector<Term> &terms) const {
        return best([&](std::size_t i) {
            return -static_cast<int>(std::ranges::count(terms, name(i), &Term::column));
        });
    }
    /// The last column of numbers is most often the one that matters.
    std::size_t measure() const {
        return best([&](std::size_t i) {
            return !isNumber(i) ? 0 : looksLikeId(name(i)) ? 1 : 2 + static_cast<int>(i);
        });
    }
    std::size_t text() const {
        return best([&](std::size_t i) { return isText(i) ? 1 : 0; });
    }
    /// One whose few values repeat.
    std::size_t group(std::optional<std::size_t> except = {}) const {
        return best([&](std::size_t i) {
            const int values = static_cast<int>(valuesIn(table, name(i)).size());
            const bool repeats = values > 1 && values < std::ssize(table.rows);
            return (i == except ? -200 : 0) + (repeats ? 40 - values : 0) + (isText(i) ? 20 : 0);
        });
    }
    std::size_t gappy() const {
        return best([&](std::size_t i) {
            const bool hasGap = std::ranges::any_of(
                table.rows, [&](const auto &row) { return row[i].kind == trace::Cell::Kind::Missing; });
            return isNumber(i) || isText(i) ? 1 + (hasGap ? 1 : 0) : 0;
        });
    }

    /// `base`, with a number if a column has that name.
    std::string freshColumn(const std::string &base) const {
        std::string fresh = base;
        for (int number = 2; std::ranges::count(table.columns, fresh) > 0; ++number) {
            fresh = base + std::to_string(number);
        }
        return fresh;
    }

    Term test(std::size_t column) const {
        std::vector<std::string> values = valuesIn(table, name(column));
        std::erase_if(values, [&](const std::string &value) {
            return value.ends_with("…") || value.find('\n') != std::string::npos ||
                   (isNumber(column) && !isNumberText(value));
        });
        if (values.empty() || !(isNumber(column) || isText(column))) {
            return {.form = "notNull", .column = name(column)};
        }
        if (isNumber(column)) {
            std::ranges::sort(values, {}, [](const std::string &value) {
                return std::pair(value.find('.') == std::string::npos ? value.size() : value.find('.'),
                                 value);
            });
        }
        Term term{.form = isNumber(column) ? "atLeast" : "equal", .column = name(column)};
        setOperand(term, Parameter::Kind::Condition, values[isNumber(column) ? values.size() / 2 : 0], table);
        return term;
    }

    /// With the name of its result.
    std::pair<Term, std::string> formula() const {
        if (const std::size_t column = measure(); isNumber(column)) {
            return {{.form = "times",
                     .column = name(column),
                     .operand = "2",
                     .operandKind = Term::Operand::Literal},
                    freshColumn("doubled")};
        }
        return {{.form = isText(text()) ? "upper" : "string", .column = name(text())},
                freshColumn(isText(text()) ? "capitals" : "text")};
    }

    Term aggregate(const std::vector<Term> &terms) const {
        const std::size_t column = measure();
        Term term;
        for (const std::string_view form : {"rows", "avg", "sum", "max", "min", "distinct"}) {
            term = {.form = form, .column = form == "rows" ? "" : name(column)};
            if ((isNumber(column) || !isOneOf(form, "avg sum")) &&
                std::ranges::count(terms, form, &Term::form) == 0) {
                break;
            }
        }
        term.alias = usualAlias(term);
        return term;
    }

    const trace::Table &table;

private:
    static const trace::Table &unknown() {
        static const trace::Table lines{.columns = {"value"}, .types = {"string"}};
        return lines;
    }
};

/// PySpark finds the columns of tuples and Rows itself, and has to be told the type of anything else.
std::optional<Field> recordType(const trace::Preview *input) {
    const std::string first = input && !input->records.empty() ? input->records.front().text : "";
    const char *type = first.starts_with('\'') || first.starts_with('"') ? "string"
                       : !isNumberText(first)                            ? nullptr
                       : first.find('.') == std::string::npos            ? "long"
                                                                         : "double";
    return type ? std::optional(Field{.value = fmt::format("\"{}\"", type), .isCode = true}) : std::nullopt;
}

std::string scalaType(const std::string &sqlType) {
    static const std::map<std::string, std::string> types{
        {"string", "String"},         {"int", "Option[Int]"},         {"bigint", "Option[Long]"},
        {"double", "Option[Double]"}, {"boolean", "Option[Boolean]"}, {"array<string>", "Seq[String]"}};
    const auto found = types.find(sqlType);
    return found != types.end() ? found->second : sqlType.find('<') == std::string::npos ? "String" : "";
}

} // namespace

std::optional<Field> startingField(const Parameter &parameter, const trace::Preview *input) {
    const ColumnChooser columns(input);
    const auto one = [&](std::size_t column, std::string_view form = "column") {
        return Field{.terms = {{.form = form, .column = columns.name(column)}}};
    };
    const auto two = [&] {
        Field field{.terms = {nextTerm(parameter.kind, columns.table, {})}};
        if (const Term second = nextTerm(parameter.kind, columns.table, field.terms);
            second != field.terms.front()) {
            field.terms.push_back(second);
        }
        return field;
    };
    switch (parameter.start) {
    case Parameter::Start::AsWritten: break;
    case Parameter::Start::OneTerm: return Field{.terms = {nextTerm(parameter.kind, columns.table, {})}};
    case Parameter::Start::TwoTerms: return two();
    case Parameter::Start::LastColumn: return one(columns.table.columns.size() - 1);
    case Parameter::Start::TextColumn: return one(columns.text());
    case Parameter::Start::Group: return one(columns.group());
    case Parameter::Start::OtherGroup: return one(columns.group(columns.group()));
    case Parameter::Start::GappyColumn: return one(columns.gappy());
    case Parameter::Start::Filler: return Field{.value = columns.isNumber(columns.gappy()) ? "0" : "unknown"};
    case Parameter::Start::FormulaName: return Field{.value = columns.formula().second};
    case Parameter::Start::RecordType: return recordType(input);
    }
    return std::nullopt;
}

Term nextTerm(Parameter::Kind kind, const trace::Table &table, const std::vector<Term> &terms) {
    const ColumnChooser columns(&table);
    const std::size_t column = terms.empty() ? columns.measure() : columns.unused(terms);
    switch (kind) {
    case Parameter::Kind::Ordering:
        return {.form = columns.isNumber(column) ? "desc" : "asc", .column = columns.name(column)};
    case Parameter::Kind::Aggregates: return columns.aggregate(terms);
    case Parameter::Kind::Condition: return columns.test(column);
    case Parameter::Kind::Formula: return columns.formula().first;
    case Parameter::Kind::JoinKeys: return likelyKey(columns.table, columns.table, terms);
    default: return {.form = "column", .column = columns.name(columns.unused(terms))};
    }
}

Term likelyKey(const trace::Table &left, const trace::Table &right, const std::vector<Term> &taken) {
    const ColumnChooser first(&left);
    const ColumnChooser second(&right);
    const auto score = [&](std::size_t i, std::size_t j) {
        const std::string a = sql::foldName(first.name(i));
        const std::string b = sql::foldName(second.name(j));
        const bool isSameType =
            first.table.types[i] == second.table.types[j] || (first.isNumber(i) && second.isNumber(j));
        // Two tables' own ids are not each other's, unlike `customer_id` and `id`.
        const int byName = a == b                             ? (a == "id"                    ? 2
                                                                 : looksLikeId(first.name(i)) ? 5
                                                                                              : 4)
                           : a.ends_with(b) || b.ends_with(a) ? 3
                                                              : 0;
        return (isSameType ? 10 : 0) + byName -
               20 * static_cast<int>(std::ranges::count(taken, first.name(i), &Term::column));
    };
    const auto partner = [&](std::size_t i) {
        return second.best([&](std::size_t j) { return score(i, j); });
    };
    const std::size_t column = first.best([&](std::size_t i) { return score(i, partner(i)); });
    return keyTerm(first.name(column), second.name(partner(column)));
}

Term changedTerm(Parameter::Kind kind, const Term &before, Term picked, const trace::Table &table) {
    const ColumnChooser columns(&table);
    const TermForm &form = *termForm(kind, picked.form);
    const TermForm &old = *termForm(kind, before.form);
    picked.column = !form.hasColumn() ? ""
                    : old.hasColumn() ? picked.column
                                      : columns.name(columns.measure());
    std::string operand = picked.operand;
    if (kind == Parameter::Kind::Condition && (picked.column != before.column || !old.hasOperand())) {
        operand =
            columns
                .test(columns.best([&](std::size_t i) { return columns.name(i) == picked.column ? 1 : 0; }))
                .operand;
    } else if (!old.hasOperand() ||
               (before.operandKind == Term::Operand::Column && !form.takesColumnAsOperand())) {
        operand = "1";
    }
    setOperand(picked, kind, operand, table);
    if (kind == Parameter::Kind::Aggregates && picked.alias == usualAlias(before)) {
        picked.alias = usualAlias(picked);
    }
    return picked;
}

std::vector<std::string> valuesIn(const trace::Table &table, const std::string &column) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(table.columns, column) - table.columns.begin());
    std::vector<std::string> values;
    for (const std::vector<trace::Cell> &row : table.rows) {
        if (index < row.size() && row[index].kind != trace::Cell::Kind::Missing &&
            std::ranges::count(values, row[index].text) == 0) {
            values.push_back(row[index].text);
        }
    }
    return values;
}

std::string startingQuery(const std::string &view, const trace::Preview *input) {
    if (!input || !input->table || input->table->columns.empty()) {
        return "SELECT * FROM " + view;
    }
    const ColumnChooser columns(input);
    const std::string &name = columns.name(columns.group());
    const bool isWord =
        spellingOf(SourceLanguage::Python).isIdentifier(name) &&
        std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    return fmt::format("SELECT {0}, COUNT(*) AS total\nFROM {1}\nGROUP BY {0}",
                       isWord ? name : inBackticks(name), view);
}

std::string caseClassFor(const std::string &name, const trace::Preview *input) {
    const ColumnChooser columns(input);
    std::vector<std::string> fields;
    for (std::size_t i = 0; i < columns.table.columns.size(); ++i) {
        const std::string &column = columns.name(i);
        if (const std::string type = scalaType(columns.table.types[i]);
            !type.empty() && std::ranges::count(columns.table.columns, column) == 1) {
            fields.push_back(fmt::format(
                "{}: {}",
                spellingOf(SourceLanguage::Scala).isIdentifier(column) ? column : inBackticks(column), type));
        }
    }
    return fmt::format("case class {}({})", name, fmt::join(fields, ", "));
}

} // namespace stagelight::pipeline
