#pragma once

#include "engine/host/LocalFiles.h"
#include "engine/host/Paths.h"
#include "engine/value/ProgramError.h"
#include "tests/engine/FileBytes.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <map>

namespace stagelight {

/// A small computer in a scratch folder: the program is in home/course/lab, which is also the working folder,
/// and the temporary and data folders are tmp and share.
class ScratchFiles : public testing::Test {
protected:
    using Path = std::filesystem::path;

    void SetUp() override {
        std::filesystem::create_directories(lab);
        std::filesystem::create_directories(root / "tmp");
        setenv("TMPDIR", (root / "tmp").c_str(), 1);
        setenv("XDG_DATA_HOME", (root / "share").c_str(), 1);
        open(false);
    }

    void TearDown() override {
        files.reset();
        setenv("TMPDIR", root.parent_path().c_str(), 1);
        std::filesystem::remove_all(root);
    }

    void open(bool overlay, const Path &working = {}) {
        files = openLocalFiles(
            {.programFolder = lab,
             .workingFolder = working.empty() ? lab : working,
             .overlay = overlay,
             .notice = [this](std::string message) { notices.push_back(std::move(message)); }});
    }

    /// Puts a file on the disk, behind the program's back. Paths are relative to the program.
    void put(const Path &path, const std::string &text = "") const {
        std::filesystem::create_directories((lab / path).parent_path());
        std::ofstream(lab / path) << text;
    }

    /// Every file and folder under a folder, with its bytes.
    static std::map<Path, std::string> snapshot(const Path &folder) {
        std::map<Path, std::string> all;
        for (const auto &entry : std::filesystem::recursive_directory_iterator(folder)) {
            all[entry.path()] =
                std::filesystem::is_regular_file(entry.symlink_status()) ? bytesOf(entry) : "";
        }
        return all;
    }

    std::string read(const std::string &path) {
        const std::optional<FileEntry> entry = files->findInput(path);
        return entry ? bytesOf(entry->real) : "missing";
    }

    void write(const std::string &path, const std::string &text = "", bool append = false) {
        *files->create(path, append) << text;
    }

    /// With the program's folder left off.
    std::vector<std::string> names(const std::vector<FileEntry> &entries) const {
        std::vector<std::string> paths;
        paths.reserve(entries.size());
        for (const FileEntry &entry : entries) {
            paths.push_back(entry.path.substr(isWithin(entry.path, lab) ? lab.string().size() + 1 : 0));
        }
        return paths;
    }

    static auto isRefused(const std::string &words) {
        return testing::Throws<ProgramError>(
            testing::AllOf(testing::Property(&ProgramError::isCatchable, false),
                           testing::Property(&ProgramError::what, testing::HasSubstr(words))));
    }

    static auto failsWith(FileError::Cause cause) {
        return testing::Throws<FileError>(testing::Field(&FileError::cause, cause));
    }

    const Path root =
        makePrivateFolder(std::filesystem::canonical(std::filesystem::temp_directory_path()), "files-");
    const Path lab = root / "home/course/lab";
    std::vector<std::string> notices;
    std::unique_ptr<Files> files;
};

} // namespace stagelight
