#include "tests/engine/syntax/Outline.h"

#include <gtest/gtest.h>

#include <limits>

namespace stagelight {
namespace {

std::string stringValue(std::string_view text) {
    return outline::node<ast::StringLiteral>(text).value;
}

/// Spells an f-string's parts, with each field as <value!conversion:format>.
std::string spellParts(const ast::Interpolation &string, const SourceFile &source) {
    std::string spelt;
    for (const ast::ExpressionPtr &part : string.parts) {
        const auto *field = part->as<ast::FormattedValue>();
        if (!field) {
            spelt += std::get<ast::StringLiteral>(part->node).value;
            continue;
        }
        spelt += '<';
        spelt += source.text(field->value->span);
        if (field->conversion != 0) {
            spelt += {'!', field->conversion};
        }
        if (field->format) {
            spelt += ':' + spellParts(std::get<ast::Interpolation>(field->format->node), source);
        }
        spelt += '>';
    }
    return spelt;
}

std::string formatParts(const std::string &text) {
    return spellParts(outline::node<ast::Interpolation>(text), {"a.py", text});
}

} // namespace

TEST(PythonLiteral, Integers) {
    const auto read = [](std::string_view text) {
        const auto number = outline::node<ast::IntLiteral>(text);
        return number.digits + "/" + std::to_string(number.base);
    };
    EXPECT_EQ(read("1_000_000_000_000_000_000_000"), "1000000000000000000000/10");
    EXPECT_EQ(read("00"), "00/10");
    EXPECT_EQ(read("0X_fF"), "fF/16");
    EXPECT_EQ(read("0o17"), "17/8");
    EXPECT_EQ(read("0b1_0"), "10/2");
}

TEST(PythonLiteral, Floats) {
    const auto read = [](std::string_view text) { return outline::node<ast::FloatLiteral>(text).value; };
    EXPECT_EQ(read("1_0.25"), 10.25);
    EXPECT_EQ(read(".5"), 0.5);
    EXPECT_EQ(read("07."), 7.0);
    EXPECT_EQ(read("1.E-3"), 0.001);
    EXPECT_EQ(read("1e999"), std::numeric_limits<double>::infinity());
}

TEST(PythonLiteral, ANumberEndsWherePythonEndsIt) {
    for (const std::string_view marked : {"‹0x1e+5› + 1", "1if a else 2", "‹1..real› + 1"}) {
        EXPECT_EQ(outline::ofExpression(marked), marked);
    }
}

TEST(PythonLiteral, Escapes) {
    EXPECT_EQ(stringValue(R"('\a\b\f\n\r\t\v\\\'\"')"), "\a\b\f\n\r\t\v\\'\"");
    EXPECT_EQ(stringValue(R"('\101\0601\xe9\u20ac\U0001F600')"), "A01é€😀");
    EXPECT_EQ(stringValue(R"('\0')"), std::string(1, '\0'));
    EXPECT_EQ(stringValue(R"('\w+\.\8')"), R"(\w+\.\8)");
    EXPECT_EQ(stringValue(R"(R'\n\'')"), R"(\n\')");
    EXPECT_EQ(outline::node<ast::BytesLiteral>(R"(b'\xff\u' Rb'\n')").value, "\xFF\\u\\n");
}

TEST(PythonLiteral, LineEndsInStrings) {
    EXPECT_EQ(stringValue("'''a\r\nb\rc\n'd'e'''"), "a\nb\nc\n'd'e");
    EXPECT_EQ(stringValue("'a\\\r\nb'"), "ab");
    EXPECT_EQ(stringValue("r'a\\\r\nb'"), "a\\\nb");
}

TEST(PythonLiteral, AdjacentStringsJoin) {
    EXPECT_EQ(stringValue("('a' # one\n u\"b\" '' '{{')"), "ab{{");
    EXPECT_EQ(formatParts("'{a}' f'{b}' 'c'"), "{a}<b>c");
}

TEST(PythonLiteral, FormattedStrings) {
    EXPECT_EQ(formatParts("f''"), "");
    EXPECT_EQ(formatParts("f'{{{a}}}\\t{b!s}'"), "{<a>}\t<b!s>");
    EXPECT_EQ(formatParts("f'{a:>{w}.{p}f} {a:{w}}'"), "<a:><w>.<p>f> <a:<w>>");
    EXPECT_EQ(formatParts("f'{ a = } {a=:4} {a=!s}'"), " a = <a!r> a=<a:4> a=<a!s>");
    EXPECT_EQ(formatParts("f'{a!=b} {a:=5} {(a:=5)} {a[1:]}'"), "<a!=b> <a:=5> <a:=5> <a[1:]>");
    EXPECT_EQ(formatParts("f'{d['}']} {f'{x}'} { {1: 2} }'"), "<d['}']> <f'{x}'> <{1: 2}>");
    EXPECT_EQ(formatParts("f'''{a # note\n}\r\n'''"), "<a>\n");
    EXPECT_EQ(formatParts(R"(rf'\d{a}' f'\{b}')"), R"(\d<a>\<b>)");
}

TEST(PythonLiteral, WhatWeCannotRepresentIsUnsupportedRatherThanWrong) {
    for (const std::string_view text : {"2.5j", R"('\N{BULLET}')", R"(f'\N{BULLET} {a}')", R"('\ud800')"}) {
        EXPECT_TRUE(outline::expression(text)->as<ast::Unsupported>()) << text;
    }
}

} // namespace stagelight
