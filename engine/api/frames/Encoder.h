#pragma once

#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

namespace stagelight {
class Reader;
}

namespace stagelight::frames {

/// How a value of the program stands for a value of a column, or for a whole row.
struct Encoder {
    enum class Form : std::uint8_t {
        Scalar,
        Row,
        Product, ///< A tuple, or with a `maker` a case class.
        Sequence,
        Map,
    };

    /// The way in which Rows hold a value of this type.
    static Encoder of(const sql::Field &field);
    static Encoder forRows(const sql::Schema &schema) {
        return of({"", sql::DataType::structOf(schema), false});
    }
    /// For rows that only a view sees: dates and decimals become their text.
    static Encoder forShowing(const sql::Schema &schema);
    /// One whose type follows from its parts.
    static Encoder holding(Form form, std::vector<Encoder> parts, Value maker = {});

    /// Whether it is the only column of its rows, as opposed to having a column for each part.
    bool isFlat() const { return (form != Form::Row && form != Form::Product) || isOption; }
    bool isPlainText() const { return field.type.is(sql::DataType::String) && !isOption; }
    sql::Schema schema() const;
    /// The same, set up to decode these rows. Raises where Spark could not map them to it.
    Encoder readingRows(const sql::Schema &columns) const;

    Value decode(const Value &held) const;
    /// Raises for a value of another type, or gives null for it if `isLenient`, as a Python udf does.
    Value encode(const Value &value, bool isLenient = false) const;

    void write(Writer &out) const;
    static Encoder read(Reader &in);

    sql::Field field;
    Form form = Form::Scalar;
    bool isOption = false;
    /// Scala's class, where a type has several: "Array", "Vector", "LocalDate".
    std::string className;
    Value maker; ///< A Row's shape, or a case class.
    std::vector<Encoder> parts;
    /// For decoding: where in the struct around it the value is, and the type that it has there.
    int position = 0;
    sql::DataType stored;

private:
    Encoder reading(const sql::Field &column) const;
    Value decodePresent(const Value &held) const;
    Value encodePresent(const Value &value, bool isLenient) const;
    Value encodeStruct(const Value &value, bool isLenient) const;
};

/// Functions between a row and an object, which can go to tasks.
Value makeDecoder(Encoder encoder);
Value makeEncoder(Encoder encoder);
/// For a TypedFunction: Unbound where the object is the only column already.
inline Value taskEncoder(const Encoder &encoder) {
    return encoder.isPlainText() ? Value() : makeEncoder(encoder);
}
const Value &identityFunction();

} // namespace stagelight::frames
