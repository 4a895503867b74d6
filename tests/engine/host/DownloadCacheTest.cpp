#include "engine/host/DownloadCache.h"

#include "tests/engine/host/ScratchFiles.h"

namespace stagelight {
namespace {

using KeptDownloads = ScratchFiles;

TEST_F(KeptDownloads, ThoseUsedLongestAgoMakeRoom) {
    const auto keep = [](const std::string &url, int daysAgo) {
        NewCopy copy(url);
        copy.write(std::string(10'000, 'x'));
        const Path file = copy.keep({}).file;
        std::filesystem::last_write_time(file.parent_path().parent_path(),
                                         std::filesystem::file_time_type::clock::now() -
                                             std::chrono::days(daysAgo));
        return file;
    };
    const Path reread = keep("http://localhost/reread", 30);
    const Path old = keep("http://localhost/old", 20);
    const Path recent = keep("http://localhost/recent", 10);
    ASSERT_TRUE(findCachedCopy("http://localhost/reread"));

    pruneDownloads(25'000);
    EXPECT_FALSE(exists(old));
    EXPECT_TRUE(exists(recent));
    pruneDownloads(0);
    EXPECT_FALSE(exists(recent));
    EXPECT_TRUE(exists(reread));
}

} // namespace
} // namespace stagelight
