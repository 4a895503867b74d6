# Counts k-mers and GC content in short DNA reads.
from pyspark import SparkContext

K = 3
COMPLEMENT = {"A": "T", "C": "G", "G": "C", "T": "A"}


def make_kmers(k):
    def kmers(sequence):
        return (sequence[i:i + k] for i in range(len(sequence) - k + 1))
    return kmers


def canonical(kmer):
    return min(kmer, "".join(COMPLEMENT[b] for b in reversed(kmer)))


sc = SparkContext(appName="kmers")
numbered = sc.textFile("data/co_reads.txt").zipWithIndex().cache()
names = numbered.filter(lambda x: x[0].startswith(">")).map(lambda x: (x[1] // 2, x[0].lstrip(">")))
reads = numbered.filter(lambda x: x[1] & 1).map(lambda x: (x[1] // 2, x[0]))

for _, (name, seq) in names.join(reads).sortByKey(numPartitions=1).toLocalIterator():
    gc = (seq.count("G") + seq.count("C")) / len(seq)
    print(f"{name:7s} {len(seq):3d} bp  GC {gc:6.2%}  first GCG at {seq.find('GCG')}")

counts = reads.values().flatMap(make_kmers(K)).map(canonical).map(lambda k: (k, 1)).reduceByKey(lambda a, b: a + b)
print(f"{counts.count()} of {4 ** K // 2} possible {K}-mers")
print(counts.top(5, key=lambda x: (x[1], x[0])))
