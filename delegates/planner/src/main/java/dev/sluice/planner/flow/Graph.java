package dev.sluice.planner.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A directed graph with one entry: its order, loops and dominators. Nodes are numbered from 0, the entry. */
final class Graph {
    private final List<List<Integer>> out = new ArrayList<>();
    private final List<List<Integer>> forwardIn = new ArrayList<>();
    private final List<Integer> order = new ArrayList<>();
    private final Map<Integer, BitSet> loops = new TreeMap<>();
    private final int[] rank;
    private final int[] dominator;
    private final BitSet[] earlier;

    /** @param edges pairs of from and to */
    Graph(int size, List<int[]> edges) {
        List<List<Integer>> in = new ArrayList<>();
        for (int node = 0; node < size; node++) {
            out.add(new ArrayList<>());
            in.add(new ArrayList<>());
            forwardIn.add(new ArrayList<>());
        }
        for (int[] edge : edges) {
            out.get(edge[0]).add(edge[1]);
            in.get(edge[1]).add(edge[0]);
        }
        // The order of arrows in the file must not matter.
        out.forEach(targets -> targets.sort(Comparator.reverseOrder()));
        rank = new int[size];
        dominator = new int[size];
        earlier = new BitSet[size];
        sort();
        for (int node : order) {
            link(node, in);
        }
    }

    /** Reverse post-order, in which only an edge that closes a loop points back. */
    private void sort() {
        Arrays.fill(rank, -1);
        BitSet seen = new BitSet();
        Deque<int[]> path = new ArrayDeque<>();
        path.push(new int[] {0, 0});
        seen.set(0);
        while (!path.isEmpty()) {
            int[] top = path.peek();
            if (top[1] == out.get(top[0]).size()) {
                order.add(path.pop()[0]);
                continue;
            }
            int next = out.get(top[0]).get(top[1]++);
            if (!seen.get(next)) {
                seen.set(next);
                path.push(new int[] {next, 0});
            }
        }
        Collections.reverse(order);
        for (int i = 0; i < order.size(); i++) {
            rank[order.get(i)] = i;
        }
    }

    private void link(int node, List<List<Integer>> in) {
        earlier[node] = new BitSet();
        for (int from : in.get(node).stream()
                .filter(this::isReached)
                .sorted(Comparator.comparingInt(n -> rank[n]))
                .toList()) {
            if (isBack(from, node)) {
                BitSet body = reach(from, in, only(node));
                body.and(reach(node, out, new BitSet()));
                body.set(node);
                body.set(from);
                loops.computeIfAbsent(node, head -> new BitSet()).or(body);
            } else {
                dominator[node] = forwardIn.get(node).isEmpty() ? from : commonDominator(dominator[node], from);
                forwardIn.get(node).add(from);
                earlier[node].or(earlier[from]);
                earlier[node].set(from);
            }
        }
    }

    private static BitSet only(int node) {
        BitSet set = new BitSet();
        set.set(node);
        return set;
    }

    /** What one or more edges lead to, going no further than the stops. */
    private static BitSet reach(int start, List<List<Integer>> edges, BitSet stops) {
        BitSet reached = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(stops.get(start) ? List.of() : edges.get(start));
        while (!open.isEmpty()) {
            int node = open.pop();
            if (!reached.get(node) && !stops.get(node)) {
                reached.set(node);
                open.addAll(edges.get(node));
            }
        }
        return reached;
    }

    BitSet after(int node, BitSet stops) {
        return reach(node, out, stops);
    }

    List<Integer> order() {
        return order;
    }

    boolean isReached(int node) {
        return rank[node] >= 0;
    }

    boolean isBack(int from, int to) {
        return rank[from] >= rank[to];
    }

    List<Integer> forwardIn(int node) {
        return forwardIn.get(node);
    }

    /** Whether a path leads from one to the other within one round. */
    boolean precedes(int a, int b) {
        return isReached(b) && earlier[b].get(a);
    }

    /** The last node that every path to either passes, which may be one of the two. */
    int commonDominator(int a, int b) {
        int x = a;
        int y = b;
        while (x != y) {
            if (rank[x] > rank[y]) {
                x = dominator[x];
            } else {
                y = dominator[y];
            }
        }
        return x;
    }

    /** The heads of the loops that hold the node, outermost first. */
    List<Integer> loopsAround(int node) {
        return loops.keySet().stream()
                .filter(head -> requireNonNull(loops.get(head)).get(node))
                .sorted(Comparator.comparingInt(head -> rank[head]))
                .toList();
    }
}
