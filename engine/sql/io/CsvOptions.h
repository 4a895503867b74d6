#pragma once

#include "engine/sql/io/CsvCells.h"
#include "engine/sql/io/Formats.h"

namespace stagelight::sql {

/// How a CSV file is laid out, and what its cells mean.
struct CsvOptions : RecordOptions {
    CsvOptions(Options &options, bool isWriting);

    bool isNull(const CsvCell &cell) const {
        return cell.text.empty() ? !cell.isQuoted || emptyValue == nullValue : cell.text == nullValue;
    }
    /// Unbound if the cell is not of this type.
    Value convert(const CsvCell &cell, const DataType &type) const;
    /// The narrowest type that holds both this cell and a column's cells so far.
    DataType widen(const DataType &soFar, const CsvCell &cell) const;

    CsvDialect dialect;
    bool hasHeader = false;
    bool prefersDate = true;
    char comment = 0;
    std::string nullValue;
    std::string emptyValue;
    std::string notANumber;
    std::string infinity;
    std::string negativeInfinity;

private:
    std::optional<double> parseReal(std::string_view text) const;
    DataType narrowestFrom(const DataType &soFar, std::string_view text) const;
};

/// What holds the values of both types. A string holds anything.
DataType commonCellType(const DataType &left, const DataType &right);

} // namespace stagelight::sql
