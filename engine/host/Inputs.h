#pragma once

#include "engine/host/ProgramPath.h"
#include "engine/host/Storage.h"

#include <map>
#include <set>

namespace stagelight {

/// Finds what a program reads: the file at a path, or else a stand-in near the program, since course code
/// names paths on its author's machine. Remembers each choice, so that two paths never become one file.
class Inputs {
public:
    Inputs(const Storage &storage, std::filesystem::path programFolder, std::filesystem::path spareFolder,
           Notify notice);

    std::optional<FileEntry> find(const ProgramPath &path);
    /// Takes a pattern with its braces spelled out.
    std::vector<FileEntry> match(const std::vector<ProgramPath> &alternatives);
    std::vector<FileEntry> list(const ProgramPath &folder);
    /// The program has written or removed this resolved path: it neither gets a stand-in nor is one.
    void noteChange(const std::filesystem::path &path) { changed.insert(path); }

private:
    /// Something that is there, and the name that the program has for it.
    struct Match {
        std::string name;
        std::filesystem::path location;
    };
    using Matches = std::vector<Match>;
    /// Who reads a file.
    struct Claim {
        std::string name;
        bool standsIn = false;
    };

    Matches search(const ProgramPath &path);
    Matches searchExactly(const ProgramPath &path, bool wild);
    Matches searchStandIn(const ProgramPath &path, bool wild);
    Matches descend(Match start, const std::vector<std::string> &parts, bool wild) const;
    bool adopt(const ProgramPath &path, const Matches &matches, const std::filesystem::path &standIn);
    /// The other path that reads this file already, if one of the two does so as a stand-in.
    const Claim *rivalOf(const Match &match, bool standsIn) const;
    Matches claimed(Matches matches, bool standsIn);
    void claim(const Match &match, bool standsIn);
    bool isChanged(const std::filesystem::path &location) const;
    std::vector<FileEntry> entriesOf(const Matches &matches) const;
    void noticeOnce(std::string message);

    const Storage &storage;
    std::filesystem::path programFolder;
    std::filesystem::path spareFolder;
    Notify notice;
    std::map<std::string, std::filesystem::path> standIns; ///< By the name that they stand in for.
    std::map<std::filesystem::path, Claim> claims;         ///< By resolved path.
    std::set<std::filesystem::path> changed;
    std::set<std::string> noticed;
};

} // namespace stagelight
