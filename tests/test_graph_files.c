/* Graphs and trees as people and their tools save them: the clean file's result, or a refusal that says why.
 */
#include "support.h"

static const char clean_values[] = "0\n1\n2\n0\n";

static const char *values(const char *file, const char *parameters) {
    write_file("g", file);
    struct run run = shell("nimber table graph:g%s 1..4 --format values", parameters);
    return run.status ? run.err : run.out;
}

/* The winner and the value, or the refusal. */
static const char *solved(const char *file, const char *text) {
    write_file("g", file);
    write_file("line", text);
    struct run run = shell("nimber solve --batch line --value");
    return run.status ? run.err : run.out;
}

/* Each case is a file, a position, and a piece of what should come of it. */
static void check_cases(const char *const cases[][3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *got = solved(cases[i][0], cases[i][1]);
        CHECK(strstr(got, cases[i][2]), "%s with %s: %s", cases[i][0], cases[i][1], got);
    }
}

TEST(every_way_of_writing_a_graph_gives_its_values) {
    static const char *const same[] = {
        "4 2\n4 3\n3 2\n2 1\n3 1\n4 2\n4 3\n",
        "2,1\r\n4,3\r\n4,2\r\n3,2\r\n3,1",
        "2;1\r4;3\r4;2\r3;2\r3;1\r",
        "from\tto\n4\t3\n4\t2\n3\t2\n2\t1\n3\t1\n\n",
        "# mine\n4->3->2->1\n4 -> 2; 3 → 1 # last\n3-->1\n",
        "\"Tail node\",\"Head node\"\n\"4\",\"3\"\n4,2,\n3.0,2.0\n２，１\n3,1\n,,\n",
        "4 5\n4 3\n4 2\n3 2\n2 1\n3 1\n",
        "4\n4 3\n4 2\n3 2\n2 1\n3 1\n4 3\n",
        "to,from\n3,4\n2,4\n2,3\n1,2\n1,3\n",
        "id,Target,Source,Weight\n0,3,4,1\n1,2,4,1\n2,2,3,.5\n3,1,2,1\n4,1,3,9\n",
        "from,to\n4,3\n4,2\n3,2\n2,1\n3,1\n1,\nDead End,New York\n",
        "[[2,1],[4,3],[4,2],\n[3,2],[3,1]]",
        "(2, 1), (4, 3), (4, 2), (3, 2), (3, 1)",
        "2 1 {}\n4 3 {'weight': 7}\n4 2 {'color': '#f00', 'at': (1, 2)}\n3 2 {}\n3 1 {}\n",
        "2,1,{}\n4,3,{}\n4,2,{}\n3,2,{}\n3,1,{}\n",
        "2 1 0.5\n4 3 1.0\n4 2 2.25\n3 2 1.0\n3 1 1.0\n",
        "5\n0\n1 1\n2 1 2\n2 3 2\n1 5\n"};
    static const char *const above[] = {
        "", "\uFEFF", "Sample Input\n", "My game's graph\n=======\n\n", "样例输入：\n", "sep=,\n"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        for (size_t k = 0; k < COUNT_OF(above); k++) {
            const char *file = string("%s%s", above[k], same[i]), *got = values(file, i ? "" : ",header=no");
            CHECK(strcmp(got, clean_values) == 0, "%s: %s", file, got);
        }
    assert_string_equal(values("4 5\n4 3 1\n4 2 1\n3 2 red\n2 1 9\n3 1 1\n", ",layout=weighted"),
                        clean_values);
}

TEST(a_header_that_may_be_an_edge_is_asked_about) {
    static const char *const doubtful[] = {"4 3\n3 2\n2 1\n3 1\n",
                                           "4 2\n1 2\n2 3\n3 4\n",
                                           "4 3\n1 2\n2 3\n3 4\n",
                                           "4 4\n1 2\n2 3\n3 4\n",
                                           "3 9\n1 2\n2 3\n",
                                           "3 4\n1 0\n2 0\n2 1\n3 2\n",
                                           "3 4\n1 2\n2 3\n3 4\n",
                                           "4 3\n1 2\n2 1\n2 3\n3 2\n3 4\n4 3\n",
                                           "source,target\nsource,1\n2,3\n4,1\n"};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++)
        for (int titled = 0; titled <= 1; titled++) {
            const char *file = string("%s%s", titled ? "Sample Input\n" : "", doubtful[i]);
            CHECK(strstr(values(file, ""), "graph:g,header=no or graph:g,header=yes"), "%s: %s", file,
                  values(file, ""));
            for (const char *const *said = (const char *const[]){",header=no", ",header=yes", NULL}; *said;
                 said++)
                assert_string_equal(values(file, *said), values(doubtful[i], *said));
        }
    static const char *const cases[][3] = {
        {"4 3\n1 2\n2 3\n3 4\n", "graph:g,header=yes 4", "second 0"},
        {"4 3\n1 2\n2 3\n3 4\n", "graph:g,header=no 4", "draw"},
        {"a b\n1 2\n2 3\n", "graph:g,header=yes 1", "second 0"},
        {"a b\n1 2\n2 3\n", "graph:g,header=no a", "first 1"},
        {"4 2 1\n1 2\n2 3\n", "graph:g 1 4", "write graph:g,header=yes"},
        {"4 2 1\n1 2\n2 3\n", "graph:g,header=yes 1 4", "second 0"},
        {"Example 1\n4 5\n4 3\n4 2\n3 2\n2 1\n3 1\n", "graph:g 4",
         "line 1: this could be an edge or a title"},
        {"start 1\n1 2\n", "graph:g start", "second 0"},
        {"Game graph\ntarget,source\nb,a\n", "graph:g a", "first 1"},
        {"u v\nv w\n", "graph:g u", "second 0"},
        {"v u\na b\n", "graph:g a", "direction open"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(no_line_is_passed_over) {
    static const char *const bad[][2] = {{"1 2\n2 3 7\n", "line 2: an edge is two vertices, and this is 3"},
                                         {"1 2\n3\n", "this is 1"},
                                         {"1 -> 2\n-> 3\n", "arrow"},
                                         {"1 -> 2, 3\n", "both its ends"},
                                         {"1 -> 2, 3, 4\n", "both its ends"},
                                         {"1 -> 2; 3; 4\n", "both its ends"},
                                         {"1 2\n2: 3\n", "cannot be a vertex"},
                                         {"1 2\n2 #N/A\n", "cannot be a vertex"},
                                         {"1 2\n2 caf\xe9\n", "--encoding"},
                                         {"1 2\n\"2 3\n", "quote"},
                                         {"# nothing\n", "no edge"},
                                         {"from,to\n1,\n2,\n", "no edge"},
                                         {"[[1,2],[],[3,4]]", "no edge in these brackets"},
                                         {"[((0,0),(0,1))]", "layout=tuples"},
                                         {"f(1) f(2)\nf(2) f(3)\n", "layout=tuples"},
                                         {"1 2\nsep=3 4\n", "cannot be a vertex"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK(strstr(values(bad[i][0], ""), bad[i][1]), "%s: %s", bad[i][0], values(bad[i][0], ""));
    write_file("g", "Sample Input\n1 2\n");
    assert_non_null(strstr(shell("nimber solve graph:g 1").err, "g: line 1 is read as a title"));
}

TEST(vertices_may_be_tuples_or_have_accents) {
    static const char grid[] = "(1, 1) (0, 1) {}\n(1, 1) (1, 0) {}\n(0, 1) (0, 0) {}\n(1, 0) (0, 0) {}\n";
    static const char *const cases[][3] = {
        {grid, "graph:g (1, 1)", "second 0"},
        {grid, "graph:g \"(1,0)\" (1,1)", "first 1"},
        {"(1, 1) -> (0, 1)\n", "graph:g (1,1)", "first 1"},
        {"(1, 1) (0, 1)\n", "graph:g (1,1)", "graph:g,layout=edges or graph:g,layout=tuples"},
        {"(1, 1) (0, 1)\n", "graph:g,layout=tuples (1,1)", "first 1"},
        {"(1, 1) (0, 1)\n", "graph:g,layout=edges 1", "draw"},
        {"(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "tree:g,root=(0, 1) (0,0)-(0,1)", "first 1"},
        {"a caf\u00E9\ncafe\u0301 b\n", "graph:g a", "second 0"},
        {"start Mid\nmid end\n", "graph:g start", "spell them alike"},
        {"start mid.\nmid end\n", "graph:g start", "spell them alike"},
        {"start Mid\nmid end\n", "graph:g,names=exact start", "first 1"},
        {"a B\nb c\n", "graph:g a", "first 1"},
        {"from,to\n1,2\n2,NaN\n", "graph:g 1", "no value"},
        {"1 597\n1597 1\n", "graph:g 1,597", "write 1597 for one"},
        {"1 597\n", "graph:g 1,597", "first 1"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(what_stands_above_the_edges_is_told_from_them) {
    static const char *const cases[][3] = {
        {"C# D\nD E\nE F\n", "graph:g \"C#\"", "first 1"},
        {"C# D\nE C#\n", "graph:g E", "second 0"},
        {"[('a','b'),('b','c')]\n", "graph:g a", "second 0"},
        {"a b\nc d\n1 2\n", "graph:g 1", "an edge or a title"},
        {"a b\nc d\n1 2\n", "graph:g,header=no a c", "second 0"},
        {"4 3 {}\n1 2 {}\n2 3 {}\n3 1 {}\n", "graph:g 4", "draw"},
        {"1\n4 3\n1 2\n2 3\n3 4\n", "graph:g,header=yes 4", "may count the cases"},
        {"Destination,Origin\n1,2\n", "graph:g 2", "first 1"},
        {"ToNodeId\tFromNodeId\n1\t2\n", "graph:g 2", "first 1"},
        {"successor node\n1 2\n", "graph:g 2", "first 1"},
        {"next,position\n1,2\n", "graph:g 2", "first 1"},
        {"Data source\n2 1\n3 2\n5 3\n", "graph:g 2", "first 1"},
        {"father,son\n3,1\n3,2\n", "tree:g", "second 0"},
        {"父,子\n3,1\n3,2\n", "tree:g", "second 0"},
        {"root: 3\n3 1\n3 2\n", "tree:g", "root=V"},
        {"root=3\n3 1\n3 2\n", "tree:g,root=3", "second 0"},
        {"a: b\n", "graph:g a", "cannot be a vertex"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(an_edge_with_a_weight_is_no_heading) {
    static const char *const cases[][3] = {
        {"u v 0.5\nw u 0.5\n", "graph:g u", "first 1"},
        {"w u 0.5\nu v 0.5\n", "graph:g w", "second 0"},
        {"start end 3\nstart a 1\na end 2\n", "graph:g,layout=weighted start", "first 2"},
        {"start end 3\nstart a 1\na end 2\n", "graph:g start", "layout=weighted"},
        {"start end red\nstart a red\na end blue\n", "graph:g,layout=weighted start",
         "the names of the columns"},
        {"start end cost\nstart a 1\na end 2\n", "graph:g start", "second 0"},
        {"source target 0.5\na b 0.5\n", "graph:g a", "the names of the columns"},
        {"u1 v1 5\nu1 v2 3\n", "tree:g,layout=weighted", "second 0"},
        {"a b 1\nc d 2\nd e 3\n", "arc-kayles:g,layout=weighted", "an edge or a title"},
        {"a b 1\nc d 2\nd e 3\n", "arc-kayles:g,header=no,layout=weighted", "second 0"},
        {"a b red\nc d red\n", "arc-kayles:g,layout=weighted,header=no", "second 0"},
        {"a b 0.5\nc d 0.5\n", "arc-kayles:g,header=no", "second 0"},
        {"1-2 5\n2-3 7\n", "node-kayles:g,layout=weighted", "first 2"},
        {"1-2,5\n1-3,5\n2-4,5\n", "tree:g,layout=weighted", "first 3"},
        {"1-2 5\n1-3 5\n", "tree:g", "an edge and its weight"},
        {"1-2 5\n1-3 5\n", "tree:g,names=exact,root=5", "second 0"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_first_edge_may_have_spaces_or_hyphens_in_its_names) {
    static const char *const cases[][3] = {
        {"\"New York\",2\n2,3\n", "graph:g \"New York\"", "second 0"},
        {"\"New York\" 2\n2 3\n", "graph:g \"New York\"", "second 0"},
        {"New York,2\n2,3\n2,4\n", "tree:g", "an edge or a title"},
        {"New York,2\n2,3\n2,4\n", "tree:g,header=no", "first 1"},
        {"北京 市,2\n2,3\n", "tree:g,header=no", "first 2"},
        {"the-ground 1\n1 2\n", "hackenbush:g", "an edge or a title"},
        {"the-ground 1\n1 2\n", "hackenbush:g,header=no,names=exact", "first 2"},
        {"New York,Boston\nParis,Rome\nRome,Milan\n", "arc-kayles:g", "an edge or a title"},
        {"Mary-Jane,Bob\nParis,Rome\nRome,Milan\n", "arc-kayles:g,header=no", "second 0"},
        {"My graph, drawn today\n1 2\n", "tree:g", "first 1"},
    };
    check_cases(cases, COUNT_OF(cases));
}

/* An edge or a vertex that touches no other counts in these games. */
TEST(nothing_is_added_to_an_undirected_graph_or_lost) {
    static const char *const cases[][3] = {
        {"Sample Input\na b\n", "node-kayles:g", "an edge or a title"},
        {"Sample Input\na b\n", "node-kayles:g,header=yes", "first 1"},
        {"Sample Input\na b\n", "node-kayles:g,header=no", "second 0"},
        {"Sample Input\n1 2\n", "node-kayles:g", "first 1"},
        {"Case 1\n1 2\n", "arc-kayles:g", "an edge or a title"},
        {"Case 1\n1 2\n", "hackenbush:g", "an edge or a title"},
        {"a-b\nc-d\n", "arc-kayles:g", "second 0"},
        {"V1,V2\nAnn,Bob\n", "arc-kayles:g", "an edge or a title"},
        {"V1,V2,weight\na,b,3\nb,c,2\n", "arc-kayles:g,layout=weighted", "an edge or a title"},
        {"V1,V2,weight\na,b,3\nb,c,2\n", "arc-kayles:g,layout=weighted,header=yes", "first 1"},
        {",to\na,b\nb,c\n", "arc-kayles:g", "the names of the columns"},
        {"id,b\nw,1\n", "node-kayles:g", "the names of the columns"},
        {"3 2\n1 7\nu 1\n", "arc-kayles:g", "the numbers of vertices and edges"},
        {"Ann u\n3 Bob\n", "arc-kayles:g", "an edge or a title"},
        {"v,1\nu1,a\nb,u1\nu1,v\n1,w\n", "hackenbush:g,root=v", "first 3"},
        {"Ann Bob\nBob Cy\n", "node-kayles:g", "first 2"},
        {"u1 v1\nu2 v2\n", "arc-kayles:g", "the names of the columns"},
        {"u1 v1\nu2 v2\n", "arc-kayles:g,header=no", "second 0"},
        {"node1 node2\nnode3 node4\n", "node-kayles:g", "the names of the columns"},
        {"node1 node2\n1 2\n", "node-kayles:g", "first 1"},
        {"from to\na b\n", "node-kayles:g", "first 1"},
        {"3 1\na b\n", "node-kayles:g", "announces 3 vertices"},
        {"2 1\na b\n", "node-kayles:g", "first 1"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_name_that_may_be_something_else_is_asked_about) {
    static const char *const cases[][3] = {
        {"from,to\nroom #1,room #2\n", "graph:g room", "could begin a comment"},
        {"(2, 0) (1, 1) (0, 0)\n", "graph:g 2", "layout=edges"},
        {"from,to\n1,2\n2,NA\n", "graph:g 1", "no value"},
        {"from,to\n1,2\n2,\\N\n", "graph:g 1", "no value"},
        {"from,to\n1,\"2,3\"\n2,3\n", "graph:g 1", "may be several"},
        {"1E+00,2\n2E+00,3\n", "graph:g 2", "in plain digits"},
        {"1.00,2\n2.00,3\n", "node-kayles:g", "in plain digits"},
        {"1 02\n2 3\n", "graph:g 1", "without its zeros"},
        {"1 02\n2 3\n", "graph:g,names=exact 1", "first 1"},
        {"1-2, 1-3\n", "tree:g", "could be two edges"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(dot_is_read_as_graphviz_reads_it) {
    static const char *const cases[][3] = {
        {"digraph {\n a -> b;\n a -> c;\n b; c;\n}\n", "graph:g b", "second 0"},
        {"digraph {\n a -> b:n;\n b -> c;\n}\n", "graph:g a", "second 0"},
        {"digraph G {\n rankdir=LR;\n 2 -> 1 [label=\"take 1\"];\n 2 -> 0 [label=\"take “2”\"];\n 1 -> "
         "0;\n}\n",
         "graph:g 2", "first 2"},
        {"\uFEFF/* mine */\r\nStrict DiGraph \"a b\"\r\n{ a -> {b c}; subgraph s { b -> c } }", "graph:g a",
         "first 2"},
        {"digraph { \"甲（1）\" -> 乙 }", "graph:g \"甲（1）\"", "first 1"},
        {"graph { 1 -- 2 -- 3; 1 -- 4 }", "tree:g", "first 3"},
        {"graph { a -- b }", "graph:g a", "without a direction"},
        {"digraph { a -> b [dir=back] }", "graph:g a", "otherwise than it is written"},
        {"digraph { edge [style=invis]; a -> b }", "graph:g a", "otherwise than it is written"},
        {"digraph { a -> b；\n b -> c }", "graph:g a", "full-width"},
        {"digraph { a -> 1b }", "graph:g a", "not good DOT"},
        {"digraph {\n a -> b\n c -> }", "graph:g a", "line 3"},
        {"digraph { a -> b } b -> c", "graph:g a", "not good DOT"},
        {"digraph { a -> b } digraph { b -> c }", "graph:g a", "more than one graph"},
        {"My graph\ndigraph { a -> b }", "graph:g a", "line 2: DOT begins here"},
        {"graph a {}\na b {}\n", "graph:g \"graph\"", "second 0"},
    };
    check_cases(cases, COUNT_OF(cases));
    write_file("broken", "digraph { a -> \"b");
    write_file("g", "digraph { a -> b }");
    assert_string_equal(shell("printf 'graph:broken a\\ngraph:g a\\n' | nimber solve --batch -").out,
                        "error\nfirst\n");
}

TEST(adjacency_lists_need_their_first_vertex_known) {
    static const char lists[] = "4\n2 1 2\n1 3\n2 3 1\n0\n";
    static const char *const cases[][3] = {
        {lists, "graph:g 0 2", "write graph:g,layout=adjacency0 if"},
        {lists, "graph:g,layout=adjacency0 0 2", "first 2"},
        {"4 2 1 2 1 3 2 3 1 0", "graph:g,layout=adjacency0 0 2", "first 2"},
        {"3\n0\n1 0\n2 0 1\n", "graph:g 2", "first 2"},
        {"3\n2 2 3\n1 3\n0\n", "graph:g 1", "first 2"},
        {"3\n1 2\n1 3\n1 1\n", "graph:g 1", "graph:g,layout=edges"},
        {"2\n1 2\n0\n", "graph:g,layout=adjacency0 0", "run from 0 to 1"},
        {"2\n1 1\n3 0\n", "graph:g,layout=adjacency0 0", "ends within the list of vertex 1"},
        {"2\n1 1\n0\n1 0\n", "graph:g,layout=adjacency0 0", "goes on after"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static const char *tree(const char *file, const char *rest) {
    write_file("tree", file);
    struct run run = shell("echo 'tree:tree%s' | nimber solve --batch - --value --all", rest);
    return run.status ? run.err : run.out;
}

TEST(every_way_of_writing_a_tree_gives_its_cuts) {
    static const char *const same[] = {"1 2\n3 1\n3 4\n",
                                       "4\n1 2\n1 3\n3 4\n",
                                       "4 3\n1 2\n1 3\n3 4\n",
                                       "1-2\n1 - 3\n4 -- 3\n",
                                       "parent,child\n1,2\n1,3\n3,4",
                                       "4  1 2  1 3  3 4",
                                       "4\n1 2 1 3 3 4\n",
                                       "1 2\n2 1\n1 3\n3 1\n3 4\n4 3\n",
                                       "1 -> 3 -> 4\n1 -> 2\n"};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_string_equal(tree(same[i], ""), "first 3 3-4\n");
        assert_string_equal(tree(string("Sample Input\n%s", same[i]), ""), "first 3 3-4\n");
    }
    assert_string_equal(tree(same[0], ",root=2"), "first 3 2-1\n");
    assert_string_equal(tree(same[0], " 4-3"), "second 0\n");
    assert_string_equal(tree("a b\na a-b\na a-\n", " a-b a-\"a-\""), "first 1 a-\"a-b\"\n");
}

TEST(a_tree_is_checked) {
    static const char *const cases[][3] = {
        {"1\n", "tree:g", "second 0"},
        {"6  1 2  1 3  3 4  3 5  5 6\n", "tree:g", "first 5"},
        {"id,parent\n1,3\n3,\n2,3\n", "tree:g", "second 0"},
        {"child,parent\nb,a\nc,a\n", "tree:g", "second 0"},
        {"parent,child\n", "tree:g", "no edge"},
        {"2 2\n1 2\n2 1\n", "tree:g,header=yes", "edge 1-2 twice"},
        {"1 2\n2 3\n2 1\n", "tree:g", "twice, which is a cycle"},
        {"4 1\n1 2\n2 3\n1 4\n", "tree:g", "twice"},
        {"5\n1 2\n1 3\n", "tree:g", "announces 5 vertices and has 3"},
        {"3 2\n2 1\n1 0\n", "tree:g", "header=yes"},
        {"Case 1\n1 2\n1 3\n", "tree:g", "an edge or a title"},
        {"Case 1\n1 2\n1 3\n", "tree:g,header=yes", "second 0"},
        {"Case 1\n1 2\n1 3\n", "tree:g,header=no", "first 1"},
        {"id,parent\n1,0\n2,1\n3,1\n", "tree:g", "may stand for no parent"},
        {"1 -1\n2 1\n3 1\n", "tree:g", "may stand for no parent"},
        {"parent,child\na,c\nb,c\n", "tree:g", "one parent"},
        {"3 -> 1\n3 -> 2\n", "tree:g", "tree:g,root=3 or tree:g,root=1"},
        {"a b\nb c\nc a\n", "tree:g", "closes a cycle"},
        {"a b\nc d\n", "tree:g", "no path joins c"},
        {"1 2\n1 3\n", "tree:g 2-3", "no edge"},
        {"1 2\n1 3\n", "tree:g 1-2 2-1", "cut twice"},
        {"1 2\n1 3\n", "tree:g,root=9", "to be the root"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(another_encoding_must_be_named) {
    static const char *const encodings[] = {"GBK", "UTF-16"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        struct run run = shell(
            "printf '父节点,子节点\\r\\n3,2\\r\\n3,1\\r\\n' | iconv -f UTF-8 -t %s > g; nimber solve tree:g",
            encodings[i]);
        CHECK(run.status == 2 && strstr(run.err, "--encoding"), "%s: %s", encodings[i], run.err);
        assert_non_null(strstr(shell("nimber solve tree:g --encoding %s", encodings[i]).out, "second"));
    }
}

RUN_TESTS(CASE(a_first_edge_may_have_spaces_or_hyphens_in_its_names),
          CASE(an_edge_with_a_weight_is_no_heading), CASE(nothing_is_added_to_an_undirected_graph_or_lost),
          CASE(every_way_of_writing_a_graph_gives_its_values),
          CASE(a_header_that_may_be_an_edge_is_asked_about), CASE(no_line_is_passed_over),
          CASE(vertices_may_be_tuples_or_have_accents), CASE(what_stands_above_the_edges_is_told_from_them),
          CASE(a_name_that_may_be_something_else_is_asked_about), CASE(dot_is_read_as_graphviz_reads_it),
          CASE(adjacency_lists_need_their_first_vertex_known),
          CASE(every_way_of_writing_a_tree_gives_its_cuts), CASE(a_tree_is_checked),
          CASE(another_encoding_must_be_named))
