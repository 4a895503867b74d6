#include "engine/library/Regex.h"

#include "engine/library/Unicode.h"
#include "engine/value/Overseer.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <map>

namespace stagelight {

template <auto Free>
struct FreeWith {
    void operator()(auto *pointer) const { Free(pointer); }
};

namespace {

/// What a search may spend at any one position before its work is counted.
constexpr std::uint32_t freeBacktracking = 100'000;

/// The limits under which one thread searches.
class SearchLimits {
public:
    explicit SearchLimits(std::uint32_t mostBacktracking) {
        pcre2_set_match_limit(context.get(), mostBacktracking);
        pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
    }

    const std::unique_ptr<pcre2_jit_stack, FreeWith<pcre2_jit_stack_free>> stack{
        pcre2_jit_stack_create(32 << 10, 64 << 20, nullptr)};
    const std::unique_ptr<pcre2_match_context, FreeWith<pcre2_match_context_free>> context{
        pcre2_match_context_create(nullptr)};
};

std::uint32_t compileFlags(Regex::Options options) {
    return (options.ignoreCase ? PCRE2_CASELESS : 0) | (options.multiline ? PCRE2_MULTILINE : 0) |
           (options.dotAll ? PCRE2_DOTALL : 0) | (options.extended ? PCRE2_EXTENDED : 0) |
           (options.unicodeClasses ? PCRE2_UCP : 0) | PCRE2_ALT_CIRCUMFLEX | PCRE2_NEVER_BACKSLASH_C;
}

} // namespace

struct Regex::Program {
    Program(std::string_view pattern, std::uint32_t flags) {
        int error = 0;
        std::size_t offset = 0;
        code.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(), flags, &error,
                                 &offset, nullptr));
        if (!code) {
            std::array<char, 256> message{};
            pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR *>(message.data()), message.size());
            throw RegexError{error, message.data(), offset};
        }
        result.reset(pcre2_match_data_create_from_pattern(code.get(), nullptr));
        offsets = pcre2_get_ovector_pointer(result.get());
    }
    template <class Fact>
    Fact ask(std::uint32_t question) const {
        Fact fact{};
        pcre2_pattern_info(code.get(), question, static_cast<void *>(&fact));
        return fact;
    }

    int match(const Search &search, const SearchLimits &limits) const {
        return (isMachineCode ? pcre2_jit_match : pcre2_match)(
            code.get(), reinterpret_cast<PCRE2_SPTR>(search.subject.data()), search.subject.size(),
            search.start, PCRE2_NO_UTF_CHECK | (search.refuseEmptyAtStart ? PCRE2_NOTEMPTY_ATSTART : 0),
            result.get(), limits.context.get());
    }

    /// For an anchored program. PCRE2 limits the work at each position but not their sum, and does not say
    /// how much it did, so each is tried under growing limits, and those that it exhausts are added up.
    int matchCounting(Search search) const {
        constexpr std::int64_t mostBacktracking = 200'000'000;
        thread_local const SearchLimits limits(freeBacktracking);
        std::int64_t spent = 0;
        for (std::uint32_t allowed = freeBacktracking; spent < mostBacktracking;) {
            pcre2_set_match_limit(limits.context.get(), allowed);
            const int status = match(search, limits);
            if (status == PCRE2_ERROR_MATCHLIMIT) {
                spent += std::exchange(allowed, allowed * 2);
                if (Overseer::active) {
                    Overseer::active->noteStretch();
                }
            } else if (status != PCRE2_ERROR_NOMATCH || search.anchor != Anchor::None ||
                       search.start == search.subject.size()) {
                return status;
            } else {
                search.start += offsetOfCodePoint(search.subject.substr(search.start), 1);
                search.refuseEmptyAtStart = false;
                allowed = freeBacktracking;
            }
        }
        return PCRE2_ERROR_MATCHLIMIT;
    }

    std::unique_ptr<pcre2_code, FreeWith<pcre2_code_free>> code;
    std::unique_ptr<pcre2_match_data, FreeWith<pcre2_match_data_free>> result;
    const std::size_t *offsets = nullptr;
    bool isMachineCode = false;
};

std::shared_ptr<const Regex> Regex::compile(std::string_view pattern, Options options, Translate translate) {
    constexpr std::size_t mostCached = 256;
    thread_local std::map<std::pair<std::uint32_t, std::uintptr_t>,
                          std::map<std::string, std::shared_ptr<const Regex>, std::less<>>>
        caches;
    auto &cache = caches[{compileFlags(options), std::bit_cast<std::uintptr_t>(translate)}];
    if (const auto found = cache.find(pattern); found != cache.end()) {
        return found->second;
    }
    if (cache.size() >= mostCached) {
        cache.clear();
    }
    return cache
        .emplace(pattern, std::make_shared<Regex>(
                              translate ? translate(pattern, options) : std::string(pattern), options))
        .first->second;
}

Regex::Regex(std::string pattern, Options options) : pattern(std::move(pattern)), options(options) {
    const Program checked(this->pattern, compileFlags(options) | PCRE2_UTF);
    groups = checked.ask<std::uint32_t>(PCRE2_INFO_CAPTURECOUNT);
    const auto *entry = checked.ask<const unsigned char *>(PCRE2_INFO_NAMETABLE);
    for (auto left = checked.ask<std::uint32_t>(PCRE2_INFO_NAMECOUNT); left > 0; --left) {
        names.emplace_back(reinterpret_cast<const char *>(entry + 2), entry[0] << 8 | entry[1]);
        entry += checked.ask<std::uint32_t>(PCRE2_INFO_NAMEENTRYSIZE);
    }
    std::ranges::sort(names, {}, [](const auto &name) { return name.second; });
    // Braces after a backslash may spell a character beyond one byte.
    hasAsciiForm = isAscii(this->pattern) &&
                   std::ranges::none_of(std::array{"\\x{", "\\o{", "\\N{"}, [&](const char *escape) {
                       return this->pattern.find(escape) != std::string::npos;
                   });
}

Regex::~Regex() = default;

const Regex::Program &Regex::program(Anchor anchor, bool forAscii) const {
    std::unique_ptr<Program> &slot = programs[static_cast<std::size_t>(anchor) * 2 + forAscii];
    if (!slot) {
        std::uint32_t flags =
            forAscii ? compileFlags(options) & ~PCRE2_UCP : compileFlags(options) | PCRE2_UTF;
        flags |=
            (anchor != Anchor::None ? PCRE2_ANCHORED : 0) | (anchor == Anchor::Whole ? PCRE2_ENDANCHORED : 0);
        slot = std::make_unique<Program>(pattern, flags);
        slot->isMachineCode = pcre2_jit_compile(slot->code.get(), PCRE2_JIT_COMPLETE) == 0;
    }
    return *slot;
}

bool Regex::find(const Search &search, std::vector<Group> &found) const {
    thread_local const SearchLimits limits(freeBacktracking);
    const bool forAscii = search.isAscii && hasAsciiForm;
    const Program *chosen = &program(search.anchor, forAscii);
    int status = chosen->match(search, limits);
    if (status == PCRE2_ERROR_MATCHLIMIT) {
        chosen = &program(std::max(search.anchor, Anchor::Start), forAscii);
        status = chosen->matchCounting(search);
    }
    if (status == PCRE2_ERROR_NOMATCH) {
        return false;
    }
    if (status < 0) {
        unsupported("a regular expression that needs this much backtracking",
                    "Avoid a repeat inside a repeat, as in (a+)+.");
    }
    found.resize(groups + 1);
    for (std::size_t group = 0; group <= groups; ++group) {
        found[group] = std::cmp_less(group, status)
                           ? Group{chosen->offsets[2 * group], chosen->offsets[2 * group + 1]}
                           : Group{PCRE2_UNSET, PCRE2_UNSET};
    }
    return true;
}

} // namespace stagelight
