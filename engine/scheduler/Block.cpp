#include "engine/scheduler/Block.h"

#include "engine/eval/RunBudget.h"
#include "engine/value/ProgramError.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

void checkSpill(bool succeeded) {
    if (!succeeded) {
        unsupported("more shuffled or cached data than memory and the temporary folder can hold",
                    "Free some disk space, or use a smaller input.");
    }
}

/// An endless shuffle must not fill the disk.
void checkSpillSize(std::int64_t bytes) {
    constexpr int diskPerMemory = 4;
    const RunBudget &budget = RunBudget::current();
    if (bytes > diskPerMemory * budget.bytes()) {
        unsupported(fmt::format("more than {} MB of shuffled and cached records on disk",
                                diskPerMemory * budget.megabytes),
                    fmt::format("Use a smaller input, raise {}, or hand the file to spark-submit.",
                                RunBudget::memoryKey));
    }
}

} // namespace

BlockStore::Chunk::Chunk(std::shared_ptr<BlockStore> owner, std::string contents)
    : store(std::move(owner)), size(contents.size()) {
    if (store->memoryLeft.fetch_sub(std::ssize(contents)) >= std::ssize(contents)) {
        bytes = std::move(contents);
        return;
    }
    store->memoryLeft += std::ssize(contents);
    const std::scoped_lock lock(store->fileMutex);
    if (!store->file) {
        store->file.reset(std::tmpfile());
    }
    std::FILE *file = store->file.get();
    checkSpill(file && std::fseek(file, 0, SEEK_END) == 0 && std::fgetpos(file, &spilledAt.emplace()) == 0 &&
               std::fwrite(contents.data(), 1, size, file) == size && std::fflush(file) == 0);
    checkSpillSize(std::ftell(file));
}

BlockStore::Chunk::~Chunk() {
    if (store) {
        store->memoryLeft += std::ssize(bytes);
    }
}

std::string_view BlockStore::Chunk::load(std::string &scratch) const {
    if (!spilledAt) {
        return bytes;
    }
    scratch.resize(size);
    const std::scoped_lock lock(store->fileMutex);
    std::FILE *file = store->file.get();
    checkSpill(std::fsetpos(file, &*spilledAt) == 0 && std::fread(scratch.data(), 1, size, file) == size);
    return scratch;
}

void BlockWriter::add(const Batch &batch, std::size_t row) {
    constexpr std::size_t chunkSize = std::size_t{128} << 10;
    writer.writeRecord(batch.records, row);
    if (row < batch.origins.size() &&
        isWorthKeeping(batch.origins[row], block.records, block.origins.size())) {
        block.origins.resize(block.records);
        block.origins.push_back(batch.origins[row]);
    }
    ++block.records;
    if (writer.size() >= chunkSize) {
        flush();
    }
}

void BlockWriter::flush() {
    if (writer.size() > 0) {
        block.bytes += static_cast<std::int64_t>(writer.size());
        block.chunks.emplace_back(store, writer.take());
    }
}

Block BlockWriter::finish() {
    flush();
    return std::move(block);
}

StreamPtr readBlocks(std::span<const Block> blocks, TaskContext &task) {
    class BlockStream final : public Stream {
    public:
        BlockStream(std::span<const Block> blocks, TaskContext &task) : blocks(blocks), task(task) {
            for (const Block &block : blocks) {
                total += block.records;
            }
        }

        bool next(Batch &batch, std::size_t limit) override {
            while (reader.atEnd()) {
                if (blocks.empty()) {
                    return false;
                }
                if (chunk < blocks.front().chunks.size()) {
                    reader.resume(blocks.front().chunks[chunk++].load(scratch));
                } else {
                    blocks = blocks.subspan(1);
                    chunk = readInBlock = 0;
                    reader = Reader();
                }
            }
            reader.readRecords(batch.records, limit);
            const std::span<const Origins> origins = blocks.front().origins;
            for (std::size_t row = readInBlock; row < std::min(origins.size(), readInBlock + batch.size());
                 ++row) {
                batch.origins.push_back(origins[row]);
            }
            readInBlock += batch.size();
            task.noteProgress(static_cast<double>(read += batch.size()) / static_cast<double>(total));
            return true;
        }

    private:
        std::span<const Block> blocks;
        TaskContext &task;
        Reader reader;
        std::string scratch;
        std::size_t chunk = 0;
        std::size_t readInBlock = 0;
        std::size_t read = 0;
        std::int64_t total = 0;
    };
    return std::make_unique<BlockStream>(blocks, task);
}

int CachedPartitions::countCached() const {
    return static_cast<int>(
        std::ranges::count_if(partitions, [](const Partition &each) { return each.block.has_value(); }));
}

} // namespace stagelight
