// Changes whole arguments, names, numbers and lines, since a text with random bytes in it seldom parses.

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t *data, std::size_t size, std::size_t largest);

namespace stagelight::fuzz {
namespace {

// Each list has two spaces between its values.
constexpr std::string_view oddNumbers =
    "0  1  2  3  -1  -2  7  31  32  39  64  65  256  -400  1000  2147483647  -2147483648  4294967296  "
    "9223372036854775807  -9223372036854775808  0.5  -0.0  1e19  1e308  -1e308  5e-324";
constexpr std::string_view oddPython =
    "None  True  ''  'é😀'  '%'  b'\\xff'  ()  []  {}  set()  (1,)  [None]  [[]]  [1, 'a']  {1: 2}  [(1, 2)] "
    " "
    "range(0)  range(-2**63, 2**63-1)  iter([1])  10**30  -2**63  float('nan')  float('inf')  len  int  "
    "slice(None, None, -2**63)  (lambda *a: a)  (lambda *a: None)  (x for x in 'ab')  object()  *[]  sc  "
    "spark  "
    "sc.emptyRDD()  sc.range(3)  spark.range(2)  spark.range(2).id  spark.range(2).first()  '*'";
constexpr std::string_view oddScala =
    "null  true  \"\"  \"é😀\"  \"%\"  'a'  ()  _  Nil  None  Some(1)  (1, 2)  List(1, \"a\")  Array(1)  "
    "Map()  "
    "Set(1)  Iterator(1)  (0 until 0)  (1L to Long.MaxValue)  Int.MinValue  Long.MinValue  Long.MaxValue  1f "
    " "
    "Double.NaN  BigInt(9).pow(30)  (x => x)  ((a, b) => a)  { case (a, b) => b }  sc  sc.emptyRDD  "
    "sc.range(0, 3)  spark.range(2)  $\"*\"  List(List())";
constexpr std::string_view oddSql =
    "NULL  true  ''  'é😀'  '%'  *  word  array()  array(NULL)  array(1, 2)  map()  map(1, 2)  struct(1)  1Y "
    " "
    "-128Y  1.5F  double('nan')  double('inf')  99999999999999999999999999999999999999  1e-38BD  count(*)  "
    "DATE'0001-01-01'  TIMESTAMP'9999-12-31'  INTERVAL 106751991 DAYS  INTERVAL -1 MONTH  (SELECT 1)  "
    "x -> x  (x, y) -> y  explode(array(1))  rank() OVER (ORDER BY 1)  int(NULL)  string(NULL)";

class Mutator {
public:
    explicit Mutator(unsigned seed) : random(seed) {}

    void mutate(std::string &text) {
        switch (below(10)) {
        case 0: replace(text, lineIn(text), ""); break;
        case 1:
        case 2: replace(text, numberIn(text), oneOf(oddNumbers)); break;
        case 3: scramble(text, below(2) == 0 ? argumentIn(text) : lineIn(text)); break;
        case 4: borrow(text, std::string(text)); break;
        case 5: replace(text, argumentIn(text), oneOf(oddNumbers)); break;
        default: replace(text, argumentIn(text), oneOf(oddValuesFor(text)));
        }
    }

    void borrow(std::string &text, std::string_view donor) {
        switch (below(4)) {
        case 0: replace(text, lineIn(text).substr(0, 0), lineIn(donor)); break;
        case 1: replace(text, argumentIn(text), argumentIn(donor)); break;
        default: replace(text, calleeIn(text), calleeIn(donor));
        }
    }

private:
    std::size_t below(std::size_t limit) { return random() % std::max<std::size_t>(limit, 1); }

    static void replace(std::string &text, std::string_view part, std::string_view replacement) {
        text.replace(part.data() - text.data(), part.size(), replacement);
    }

    static void scramble(std::string &text, std::string_view part) {
        std::string bytes = std::string(part) + std::string(16, ' ');
        bytes.resize(
            LLVMFuzzerMutate(reinterpret_cast<std::uint8_t *>(bytes.data()), part.size(), bytes.size()));
        replace(text, part, bytes);
    }

    std::string_view oddValuesFor(std::string_view text) {
        return text.find("SELECT") != text.npos && below(4) > 0 ? oddSql
               : text.starts_with("//")                         ? oddScala
               : text.starts_with('{')                          ? "0  1  2  3  \"\"  []  [0]  [1,1]  {}  true"
                                                                : oddPython;
    }

    std::string_view oneOf(std::string_view values) {
        std::vector<std::string_view> all;
        for (; !values.empty(); values.remove_prefix(std::min(values.size(), all.back().size() + 2))) {
            all.push_back(values.substr(0, values.find("  ")));
        }
        return all[below(all.size())];
    }

    /// Where one of these marks is, or else the end.
    std::size_t anyOf(std::string_view text, std::string_view marks) {
        std::vector<std::size_t> places;
        for (auto at = text.find_first_of(marks); at != text.npos; at = text.find_first_of(marks, at + 1)) {
            places.push_back(at);
        }
        return places.empty() ? text.size() : places[below(places.size())];
    }

    /// The run of these characters that reaches this place.
    static std::string_view runAt(std::string_view text, std::size_t at, std::string_view characters) {
        text.remove_prefix(text.substr(0, at).find_last_not_of(characters) + 1);
        return text.substr(0, text.find_first_not_of(characters));
    }

    std::string_view numberIn(std::string_view text) {
        constexpr std::string_view digits = "0123456789";
        return runAt(text, anyOf(text, digits), digits);
    }

    std::string_view calleeIn(std::string_view text) {
        return runAt(text, anyOf(text, "("),
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    }

    std::string_view lineIn(std::string_view text) {
        const std::size_t end = anyOf(text, "\n");
        const std::size_t begin = text.substr(0, end).rfind('\n') + 1;
        return text.substr(begin, end + 1 - begin);
    }

    /// From a bracket, comma or operator to the end of the item that follows it.
    std::string_view argumentIn(std::string_view text) {
        text.remove_prefix(std::min(text.size(), anyOf(text, "([,=:+*") + 1));
        std::size_t size = 0;
        for (int depth = 0; size < text.size(); ++size) {
            const char mark = text[size];
            depth += mark == '(' || mark == '[' || mark == '{' ? 1 : 0;
            depth -= mark == ')' || mark == ']' || mark == '}' ? 1 : 0;
            if (depth < 0 || (depth == 0 && (mark == ',' || mark == '\n'))) {
                break;
            }
        }
        return text.substr(0, size);
    }

    std::minstd_rand random;
};

std::string textOfBytes(const std::uint8_t *data, std::size_t size) {
    return {data, data + size};
}

std::size_t handBack(const std::string &text, std::uint8_t *out, std::size_t largest) {
    return text.copy(reinterpret_cast<char *>(out), largest);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t *data, std::size_t size, std::size_t largest,
                                               unsigned seed) {
    std::string text = textOfBytes(data, size);
    Mutator(seed).mutate(text);
    return handBack(text, data, largest);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t *data, std::size_t size,
                                                 const std::uint8_t *donor, std::size_t donorSize,
                                                 std::uint8_t *out, std::size_t largest, unsigned seed) {
    std::string text = textOfBytes(data, size);
    Mutator(seed).borrow(text, textOfBytes(donor, donorSize));
    return handBack(text, out, largest);
}
// NOLINTEND(readability-identifier-naming)

} // namespace stagelight::fuzz
