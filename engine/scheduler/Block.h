#pragma once

#include "engine/rdd/TaskContext.h"
#include "engine/value/Serialization.h"

#include <atomic>
#include <cstdio>
#include <mutex>

namespace stagelight {

/// Holds the bytes of shuffles and caches: in memory up to a budget, and past it in a temporary file.
/// Thread-safe.
class BlockStore {
public:
    /// Some records' bytes, wherever they are.
    class Chunk {
    public:
        Chunk(std::shared_ptr<BlockStore> store, std::string bytes);
        ~Chunk();
        Chunk(Chunk &&) = default;
        Chunk &operator=(Chunk &&) = delete;
        /// The bytes, in `scratch` if they have to be read back.
        std::string_view load(std::string &scratch) const;

    private:
        std::shared_ptr<BlockStore> store;
        std::string bytes;
        std::size_t size;
        std::optional<std::fpos_t> spilledAt;
    };

    explicit BlockStore(std::int64_t memoryBudget) : memoryLeft(memoryBudget) {}

private:
    std::atomic<std::int64_t> memoryLeft;
    std::mutex fileMutex;
    std::unique_ptr<std::FILE, int (*)(std::FILE *)> file{nullptr, std::fclose};
};

/// A run of records as bytes: what one map task sent one reducer, or one cached partition.
struct Block {
    std::vector<BlockStore::Chunk> chunks;
    std::int64_t records = 0;
    std::int64_t bytes = 0;
    std::vector<Origins> origins; ///< Of its first records.
    int mapPartition = -1;        ///< In a shuffle, the one that wrote it.
};

class BlockWriter {
public:
    explicit BlockWriter(std::shared_ptr<BlockStore> store) : store(std::move(store)) {}
    void add(const Batch &batch, std::size_t row);
    Block finish();

private:
    void flush();

    std::shared_ptr<BlockStore> store;
    Writer writer;
    Block block;
};

/// The records of the blocks, which must outlive the stream, one block after another.
StreamPtr readBlocks(std::span<const Block> blocks, TaskContext &task);

/// The partitions of a persisted RDD that have been computed.
class CachedPartitions {
public:
    struct Partition {
        std::mutex computing; ///< Held while it is computed, so that other tasks wait for it.
        std::optional<Block> block;
        int cachedInStage = -1;
    };

    explicit CachedPartitions(int count) : partitions(count) {}
    /// For the driver, between stages.
    int countCached() const;
    bool isComplete() const { return countCached() == std::ssize(partitions); }

    std::vector<Partition> partitions;
};

} // namespace stagelight
