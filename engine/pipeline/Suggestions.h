#pragma once

#include "engine/pipeline/Pipeline.h"

namespace stagelight::trace {
struct Preview;
struct Table;
} // namespace stagelight::trace

/// What a new block or a new line of a picker starts with, made from the columns and rows of a preview.
namespace stagelight::pipeline {

/// None where the block's call has it already. `input` may be null.
std::optional<Field> startingField(const Parameter &parameter, const trace::Preview *input);

/// Another term for a field that has these so far.
Term nextTerm(Parameter::Kind kind, const trace::Table &table, const std::vector<Term> &terms);
/// The pair of columns that two tables are most likely to be joined by, other than those in `taken`.
Term likelyKey(const trace::Table &left, const trace::Table &right, const std::vector<Term> &taken = {});
/// What a term becomes when its pickers say `picked`: a typed operand is a column, a number or text,
/// whichever suits it, and an operand or a name that was only a suggestion follows the column.
Term changedTerm(Parameter::Kind kind, const Term &before, Term picked, const trace::Table &table);
/// The different values of a column in the preview.
std::vector<std::string> valuesIn(const trace::Table &table, const std::string &column);

std::string startingQuery(const std::string &view, const trace::Preview *input);
/// The declaration of a Scala case class whose fields are the table's columns.
std::string caseClassFor(const std::string &name, const trace::Preview *input);

} // namespace stagelight::pipeline
