#include "engine/host/Inputs.h"

#include "engine/host/Downloads.h"
#include "engine/host/Glob.h"
#include "engine/host/Paths.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {

namespace fs = std::filesystem;

namespace {

void refuseRemoteInput(const ProgramPath &path) {
    if (path.place == ProgramPath::Place::Remote) {
        unsupported(
            fmt::format("reading '{}' from another computer", path.written),
            isWebUrl(path.written)
                ? "Spark reads no URL either. Call sc.addFile(url), then read SparkFiles.get(name)."
                : "Put a copy of it beside the program under the same name, and it will be read instead.");
    }
}

} // namespace

Inputs::Inputs(const Storage &storage, fs::path programFolder, fs::path spareFolder, Notify notice)
    : storage(storage), programFolder(std::move(programFolder)), spareFolder(std::move(spareFolder)),
      notice(std::move(notice)) {}

std::optional<FileEntry> Inputs::find(const ProgramPath &path) {
    const Matches matches = search(path);
    return matches.empty() ? std::nullopt : storage.entry(matches.front().location, path.name);
}

std::vector<FileEntry> Inputs::match(const std::vector<ProgramPath> &alternatives) {
    // A pattern that matches something here is about this computer, so none of it gets a stand-in.
    for (const auto look : {&Inputs::searchExactly, &Inputs::searchStandIn}) {
        Matches matches;
        for (const ProgramPath &pattern : alternatives) {
            std::ranges::move((this->*look)(pattern, hasWildcards(pattern.written)),
                              std::back_inserter(matches));
        }
        if (!matches.empty()) {
            return entriesOf(matches);
        }
    }
    std::ranges::for_each(alternatives, refuseRemoteInput);
    return {};
}

std::vector<FileEntry> Inputs::list(const ProgramPath &folder) {
    const Matches found = search(folder);
    if (found.empty()) {
        throw FileError{.cause = FileError::Cause::NotFound, .path = folder.written};
    }
    if (!fs::is_directory(storage.status(storage.resolve(found.front().location)))) {
        throw FileError{.cause = FileError::Cause::NotFolder, .path = folder.written};
    }
    const Matches matches = descend(found.front(), {"*"}, true);
    return entriesOf(found.front().location == folder.location ? matches : claimed(matches, true));
}

Inputs::Matches Inputs::search(const ProgramPath &path) {
    Matches matches = searchExactly(path, false);
    if (matches.empty()) {
        matches = searchStandIn(path, false);
    }
    if (matches.empty()) {
        refuseRemoteInput(path);
    }
    return matches;
}

Inputs::Matches Inputs::searchExactly(const ProgramPath &path, bool wild) {
    if (path.location.empty()) {
        return {};
    }
    if (!wild) {
        return claimed(descend({path.name, path.location}, {}, false), false);
    }
    // Only what the program wrote is a pattern: the working folder's name may have brackets too.
    std::vector<std::string> parts = splitPath(textOfPath(pathFromText(path.written).lexically_normal()));
    parts.erase(parts.begin(), std::ranges::find_if(parts, hasWildcards));
    fs::path name = pathFromText(path.name);
    fs::path location = (path.location / "").lexically_normal().parent_path();
    for (std::size_t count = 0; count < parts.size(); ++count) {
        name = name.parent_path();
        location = location.parent_path();
    }
    return claimed(descend({textOfPath(name), location}, parts, true), false);
}

Inputs::Matches Inputs::searchStandIn(const ProgramPath &path, bool wild) {
    if (isChanged(path.location)) {
        return {};
    }
    // A stand-in is kept for the whole run, and one for a folder answers for all that is in it.
    for (std::size_t end = path.name.size(); end != 0 && end != std::string::npos;
         end = path.name.rfind('/', end - 1)) {
        if (const auto known = standIns.find(path.name.substr(0, end)); known != standIns.end()) {
            return claimed(descend({known->first, known->second}, splitPath(path.name.substr(end)), wild),
                           true);
        }
    }

    std::string name = path.name;
    std::ranges::replace(name, '\\', '/');
    const fs::path beside = storage.resolve(programFolder);
    const fs::path above = beside.parent_path();
    for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        const std::vector<std::string> tail = splitPath(name.substr(slash));
        // A bare `*` would match anything at all, so it says nothing about which files were meant.
        if (tail.empty() || (wild && tail.front().find_first_not_of("*.") == std::string::npos)) {
            break;
        }
        if (std::ranges::count(tail, "..") > 0) {
            continue;
        }
        // The further from the program, the more a tail must say, or it would match by chance.
        std::vector<fs::path> folders{beside, beside / "data"};
        if (!wild || !hasWildcards(tail.front())) {
            folders.push_back(above);
            if (tail.size() > 1) {
                folders.push_back(above.parent_path());
            }
        }
        if (!wild && tail.size() == 1 && !spareFolder.empty()) {
            folders.push_back(spareFolder);
        }
        for (const fs::path &folder : folders) {
            Matches matches = descend({slash == 0 ? "/" : name.substr(0, slash), folder}, tail, wild);
            std::erase_if(matches, [&](const Match &match) { return isChanged(match.location); });
            if (matches.empty()) {
                continue;
            }
            if (!wild) {
                matches.front().name = path.name;
            }
            const fs::path standIn = folder / pathFromText(fmt::format("{}", fmt::join(tail, "/")));
            return adopt(path, matches, standIn) ? matches : Matches();
        }
    }
    return {};
}

Inputs::Matches Inputs::descend(Match start, const std::vector<std::string> &parts, bool wild) const {
    Matches matches{std::move(start)};
    for (const std::string &part : parts) {
        Matches deeper;
        for (const Match &match : matches) {
            if (!wild || !hasWildcards(part)) {
                deeper.push_back({joinPath(match.name, part), match.location / pathFromText(part)});
                continue;
            }
            for (const fs::path &path : storage.contents(storage.resolve(match.location))) {
                if (const std::string name = textOfPath(path.filename()); matchesGlob(part, name)) {
                    deeper.push_back({joinPath(match.name, name), path});
                }
            }
        }
        matches = std::move(deeper);
    }
    std::erase_if(matches, [&](const Match &match) {
        return !fs::exists(storage.status(storage.resolve(match.location)));
    });
    return matches;
}

bool Inputs::adopt(const ProgramPath &path, const Matches &matches, const fs::path &standIn) {
    for (const Match &match : matches) {
        if (const Claim *rival = rivalOf(match, true)) {
            noticeOnce(
                fmt::format("'{}' cannot stand in for '{}', because the program reads it as '{}' already.",
                            textOfPath(match.location), match.name, rival->name));
            return false;
        }
    }
    const bool isNew =
        std::ranges::any_of(matches, [&](const Match &match) { return !standIns.contains(match.name); });
    for (const Match &match : matches) {
        claim(match, true);
        standIns.emplace(match.name, match.location);
    }
    if (isNew) {
        noticeOnce(fmt::format("'{}' does not exist here, so '{}' is read instead.", path.written,
                               textOfPath(standIn)));
    }
    return true;
}

const Inputs::Claim *Inputs::rivalOf(const Match &match, bool standsIn) const {
    const auto found = claims.find(storage.resolve(match.location));
    const bool isRival =
        found != claims.end() && found->second.name != match.name && (standsIn || found->second.standsIn);
    return isRival ? &found->second : nullptr;
}

Inputs::Matches Inputs::claimed(Matches matches, bool standsIn) {
    for (const Match &match : matches) {
        claim(match, standsIn);
    }
    return matches;
}

void Inputs::claim(const Match &match, bool standsIn) {
    const fs::path resolved = storage.resolve(match.location);
    // Looking into a real folder is not yet reading any file in it.
    if (!standsIn && fs::is_directory(storage.status(resolved))) {
        return;
    }
    if (const Claim *rival = rivalOf(match, standsIn)) {
        unsupported(fmt::format("reading the one file '{}' as both '{}' and '{}'", textOfPath(resolved),
                                rival->name, match.name),
                    "If they are the same file, write its path the same way both times. If not, give each "
                    "its own name.");
    }
    claims.emplace(resolved, Claim{match.name, standsIn});
}

bool Inputs::isChanged(const fs::path &location) const {
    for (fs::path above = storage.resolve(location); above.has_relative_path(); above = above.parent_path()) {
        if (changed.contains(above)) {
            return true;
        }
    }
    return false;
}

std::vector<FileEntry> Inputs::entriesOf(const Matches &matches) const {
    std::vector<FileEntry> entries;
    for (const Match &match : matches) {
        if (std::optional<FileEntry> entry = storage.entry(match.location, match.name)) {
            entries.push_back(std::move(*entry));
        }
    }
    return entries;
}

void Inputs::noticeOnce(std::string message) {
    if (noticed.insert(message).second) {
        notice(std::move(message));
    }
}

} // namespace stagelight
