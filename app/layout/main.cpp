// stagelight-layout: reads one graph a line, as JSON, and answers each with a line of positions.
//
//   in:  {"down": true, "nodeGap": 24, "rankGap": 40, "clusterMargin": 30,
//         "nodes": [[width, height, cluster], ...], "edges": [[from, to, weight, ranks], ...]}
//   out: {"nodes": [[x, y], ...], "edges": [[[x, y], ...], ...]} or {"error": "..."}
//
// Nodes come back as centres and edges as cubic Bézier control points, with y growing downwards.

#include "app/EndWithParent.h"

#include <graphviz/gvc.h>
#include <nlohmann/json.hpp>

#include <iostream>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace {

using nlohmann::json;

// Older Graphviz releases take every string as a mutable pointer.
void setAttribute(void *object, std::string name, std::string value) {
    std::string unset;
    agsafeset(object, name.data(), value.data(), unset.data());
}

std::string inches(const json &points) {
    return std::to_string(points.get<double>() / 72);
}

Agraph_t *clusterOf(Agraph_t *graph, int number, const json &margin) {
    std::string name = "cluster" + std::to_string(number);
    Agraph_t *cluster = agsubg(graph, name.data(), 1);
    setAttribute(cluster, "margin", margin.dump());
    return cluster;
}

std::vector<Agnode_t *> addNodes(Agraph_t *graph, const json &request) {
    std::vector<Agnode_t *> nodes;
    for (const json &item : request.at("nodes")) {
        const int cluster = item.at(2);
        Agraph_t *parent = cluster < 0 ? graph : clusterOf(graph, cluster, request.at("clusterMargin"));
        std::string name = std::to_string(nodes.size());
        Agnode_t *node = nodes.emplace_back(agnode(parent, name.data(), 1));
        setAttribute(node, "label", "");
        setAttribute(node, "shape", "box");
        setAttribute(node, "fixedsize", "true");
        setAttribute(node, "width", inches(item.at(0)));
        setAttribute(node, "height", inches(item.at(1)));
    }
    return nodes;
}

std::vector<Agedge_t *> addEdges(Agraph_t *graph, const std::vector<Agnode_t *> &nodes, const json &request) {
    std::vector<Agedge_t *> edges;
    for (const json &item : request.at("edges")) {
        Agedge_t *edge =
            edges.emplace_back(agedge(graph, nodes.at(item.at(0)), nodes.at(item.at(1)), nullptr, 1));
        setAttribute(edge, "dir", "none");
        setAttribute(edge, "weight", item.at(2).dump());
        setAttribute(edge, "minlen", item.at(3).dump());
    }
    return edges;
}

json toJson(pointf point) {
    return {point.x, -point.y};
}

json controlPoints(Agedge_t *edge) {
    json points = json::array();
    if (const splines *route = ED_spl(edge); route && route->size > 0) {
        for (const pointf point : std::span(route->list->list, route->list->size)) {
            points.push_back(toJson(point));
        }
    }
    return points;
}

json layOut(GVC_t *context, const json &request) {
    std::string name = "graph";
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agopen(name.data(), Agdirected, nullptr),
                                                              agclose);
    setAttribute(graph.get(), "rankdir", request.at("down").get<bool>() ? "TB" : "LR");
    setAttribute(graph.get(), "nodesep", inches(request.at("nodeGap")));
    setAttribute(graph.get(), "ranksep", inches(request.at("rankGap")));
    const std::vector<Agnode_t *> nodes = addNodes(graph.get(), request);
    const std::vector<Agedge_t *> edges = addEdges(graph.get(), nodes, request);
    if (gvLayout(context, graph.get(), "dot") != 0) {
        throw std::runtime_error("Graphviz found no layout");
    }

    json reply = {{"nodes", json::array()}, {"edges", json::array()}};
    for (Agnode_t *node : nodes) {
        reply["nodes"].push_back(toJson(ND_coord(node)));
    }
    for (Agedge_t *edge : edges) {
        reply["edges"].push_back(controlPoints(edge));
    }
    gvFreeLayout(context, graph.get());
    return reply;
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): the window starts a child that dies again
    stagelight::endWithParent();
    const std::unique_ptr<GVC_t, decltype(&gvFreeContext)> context(gvContext(), gvFreeContext);
    for (std::string line; std::getline(std::cin, line);) {
        json reply;
        try {
            reply = layOut(context.get(), json::parse(line));
        } catch (const std::exception &error) {
            reply = {{"error", error.what()}};
        }
        std::cout << reply << '\n' << std::flush;
    }
}
