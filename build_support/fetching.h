/* What the calls of core/stepping/fetching.py become, for GCC and Clang. They only ask for memory early.
 *
 * Each link in a chain of pointers is asked for one body later than the link before it, by when that has come.
 * They are macros because mypyc declares its structs after this file is read. */
#define AHEAD 4 /* bodies */
#define BOX(object) ((surefoot___core___state___box___BoxObject *)(object))
#define SOURCE(object) ((surefoot___core___geometry___pieces___SourceObject *)(object))
#define ITEMS(list) (((PyListObject *)(list))->ob_item)
#define FETCH(start, bytes) \
    _Pragma("GCC unroll 16") for (size_t at = 0; at < (bytes) + 63; at += 64) __builtin_prefetch((char *)(start) + at)

#define FETCH_FOR_TURNS(boxes, number) ({ \
    if ((number) + AHEAD < PyList_GET_SIZE(boxes)) { \
        PyObject **next = ITEMS(boxes) + (number); \
        FETCH(next[4], sizeof *BOX(next[4])); \
        FETCH(BOX(next[3])->_mover, 64); \
        FETCH(BOX(next[3])->_filed, 64); \
        __builtin_prefetch(BOX(next[3])->_path); \
        __builtin_prefetch(BOX(next[3])->_hits); \
        __builtin_prefetch(&SOURCE(BOX(next[3])->_source)->_target); \
        __builtin_prefetch(ITEMS(BOX(next[2])->_path)); \
        FETCH(SOURCE(BOX(next[2])->_source)->_target, 32); \
        if (PyList_GET_SIZE(BOX(next[1])->_path)) { \
            FETCH(ITEMS(BOX(next[1])->_path)[0], 48); \
        } \
    } \
    1; })

#define FETCH_FOR_SENSING(boxes, number) ({ \
    if ((number) + AHEAD < PyList_GET_SIZE(boxes)) { \
        PyObject **next = ITEMS(boxes) + (number); \
        __builtin_prefetch(&BOX(next[4])->_near); \
        __builtin_prefetch(&BOX(next[4])->_met); \
        __builtin_prefetch(&BOX(next[4])->_left); \
        __builtin_prefetch(BOX(next[3])->_near); \
        __builtin_prefetch(BOX(next[3])->_met); \
        __builtin_prefetch(ITEMS(BOX(next[2])->_near)); \
        __builtin_prefetch(ITEMS(BOX(next[2])->_met)); \
        PyObject *near = BOX(next[1])->_near; \
        for (Py_ssize_t at = 0; at < PyList_GET_SIZE(near); at++) { \
            __builtin_prefetch(ITEMS(near)[at]); \
            __builtin_prefetch(&BOX(ITEMS(near)[at])->_left); \
        } \
    } \
    1; })
