#include "engine/pipeline/TermForms.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

using Forms = std::vector<TermForm>;

bool hasHole(const TermForm &form, std::string_view hole) {
    return form.python.front().find(hole) != std::string_view::npos;
}

const Forms &orderForms() {
    static const Forms forms{
        {"asc",
         "ascending",
         "{0} ↑",
         {"NAME", "F.asc(NAME)", "COLUMN.asc()"},
         {"NAME", "F.asc(NAME)", "COLUMN.asc"}},
        {"desc", "descending", "{0} ↓", {"F.desc(NAME)", "COLUMN.desc()"}, {"F.desc(NAME)", "COLUMN.desc"}},
    };
    return forms;
}

const Forms &aggregateForms() {
    static const Forms forms{
        {"rows", "count rows", "count", {R"(F.count("*"))", "F.count(F.lit(1))"}},
        {"sum", "sum", "sum({0})", {"F.sum(NAME)"}},
        {"avg", "average", "avg({0})", {"F.avg(NAME)", "F.mean(NAME)"}},
        {"min", "least", "min({0})", {"F.min(NAME)"}},
        {"max", "greatest", "max({0})", {"F.max(NAME)"}},
        {"count", "count values", "count({0})", {"F.count(NAME)"}},
        {"distinct",
         "count different",
         "different({0})",
         {"F.countDistinct(NAME)", "F.count_distinct(NAME)"}},
        {"stddev", "standard deviation", "stddev({0})", {"F.stddev(NAME)"}},
        {"list", "list of all", "list({0})", {"F.collect_list(NAME)"}},
    };
    return forms;
}

const Forms &conditionForms() {
    static const Forms forms{
        {"equal", "=", "{0} = {1}", {"COLUMN == VALUE"}, {"COLUMN === VALUE"}},
        {"unequal", "≠", "{0} ≠ {1}", {"COLUMN != VALUE"}, {"COLUMN =!= VALUE"}},
        {"greater", ">", "{0} > {1}", {"COLUMN > VALUE"}},
        {"atLeast", "≥", "{0} ≥ {1}", {"COLUMN >= VALUE"}},
        {"less", "<", "{0} < {1}", {"COLUMN < VALUE"}},
        {"atMost", "≤", "{0} ≤ {1}", {"COLUMN <= VALUE"}},
        {"contains", "contains", "{0} contains {1}", {"COLUMN.contains(VALUE)"}},
        {"starts",
         "starts with",
         "{0} starts with {1}",
         {"COLUMN.startswith(VALUE)"},
         {"COLUMN.startsWith(VALUE)"}},
        {"ends", "ends with", "{0} ends with {1}", {"COLUMN.endswith(VALUE)"}, {"COLUMN.endsWith(VALUE)"}},
        {"null", "is null", "{0} is null", {"COLUMN.isNull()"}, {"COLUMN.isNull"}},
        {"notNull", "is not null", "{0} is not null", {"COLUMN.isNotNull()"}, {"COLUMN.isNotNull"}},
    };
    return forms;
}

const Forms &formulaForms() {
    static const Forms forms{
        {"plus", "+", "{0} + {1}", {"COLUMN + OPERAND"}},
        {"minus", "−", "{0} − {1}", {"COLUMN - OPERAND"}},
        {"times", "×", "{0} × {1}", {"COLUMN * OPERAND"}},
        {"divided", "÷", "{0} ÷ {1}", {"COLUMN / OPERAND"}},
        {"round", "rounded to places", "round({0}, {1})", {"F.round(ARGUMENT, VALUE)"}},
        {"upper", "in capitals", "upper({0})", {"F.upper(ARGUMENT)"}},
        {"lower", "in small letters", "lower({0})", {"F.lower(ARGUMENT)"}},
        {"trim", "without edge spaces", "trim({0})", {"F.trim(ARGUMENT)"}},
        {"length", "its length", "length({0})", {"F.length(ARGUMENT)"}},
        {"words",
         "a row for each word",
         "words of {0}",
         {R"(F.explode(F.split(ARGUMENT, "\\s+")))", R"(F.explode(F.split(ARGUMENT, " ")))"}},
        {"items", "a row for each item", "explode({0})", {"F.explode(ARGUMENT)"}},
        {"year", "its year", "year({0})", {"F.year(ARGUMENT)"}},
        {"month", "its month", "month({0})", {"F.month(ARGUMENT)"}},
        {"int", "as a whole number", "{0} as int", {R"(COLUMN.cast("int"))"}},
        {"double", "as a decimal number", "{0} as double", {R"(COLUMN.cast("double"))"}},
        {"string", "as text", "{0} as string", {R"(COLUMN.cast("string"))"}},
        {"date", "as a date", "{0} as date", {R"(COLUMN.cast("date"))"}},
        {"copy", "as it is", "{0}", {"COLUMN"}},
        {"constant", "a constant", "{1}", {"F.lit(VALUE)"}},
    };
    return forms;
}

const Forms &windowForms() {
    static const Forms forms{
        {"rank", "rank", "rank", {"F.rank()"}},
        {"denseRank", "rank without gaps", "dense_rank", {"F.dense_rank()"}},
        {"rowNumber", "row number", "row_number", {"F.row_number()"}},
        {"sum", "running sum", "sum({0})", {"F.sum(NAME)"}},
        {"avg", "running average", "avg({0})", {"F.avg(NAME)"}},
        {"min", "least so far", "min({0})", {"F.min(NAME)"}},
        {"max", "greatest so far", "max({0})", {"F.max(NAME)"}},
        {"lag", "previous row's", "lag({0})", {"F.lag(NAME, 1)", "F.lag(NAME)"}},
        {"lead", "next row's", "lead({0})", {"F.lead(NAME, 1)", "F.lead(NAME)"}},
    };
    return forms;
}

} // namespace

const std::vector<std::string_view> &TermForm::patterns(SourceLanguage language) const {
    return language == SourceLanguage::Scala && !scala.empty() ? scala : python;
}

bool TermForm::hasColumn() const {
    return hasHole(*this, "COLUMN") || hasHole(*this, "NAME") || hasHole(*this, "ARGUMENT");
}

bool TermForm::hasOperand() const {
    return hasHole(*this, "VALUE") || takesColumnAsOperand();
}

bool TermForm::takesColumnAsOperand() const {
    return hasHole(*this, "OPERAND");
}

std::span<const TermForm> termForms(Parameter::Kind kind) {
    static const Forms name{{"column", "", "{0}", {"NAME"}}};
    static const Forms column{{"column", "", "{0}", {"ARGUMENT"}}};
    static const Forms keys{{"equal", "=", "{0} = {1}", {"COLUMN == OPERAND"}, {"COLUMN === OPERAND"}}};
    switch (kind) {
    case Parameter::Kind::Column:
    case Parameter::Kind::Columns:
    case Parameter::Kind::ColumnList: return name;
    case Parameter::Kind::ColumnObject: return column;
    case Parameter::Kind::Ordering: return orderForms();
    case Parameter::Kind::Aggregates: return aggregateForms();
    case Parameter::Kind::Condition: return conditionForms();
    case Parameter::Kind::Formula: return formulaForms();
    case Parameter::Kind::WindowFunction: return windowForms();
    case Parameter::Kind::JoinKeys: return keys;
    default: return {};
    }
}

const TermForm *termForm(Parameter::Kind kind, std::string_view name) {
    const auto forms = termForms(kind);
    const auto found = std::ranges::find(forms, name, &TermForm::name);
    return found == forms.end() ? nullptr : &*found;
}

} // namespace stagelight::pipeline
