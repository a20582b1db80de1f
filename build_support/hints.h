/* Hints for GCC and Clang about mypyc's runtime. They change how fast the code is, never what it does. */
#include "CPy.h"

/* Not worth the time that optimising it would add to an install; see effort.py. */
#ifdef __clang__
#define RARE __attribute__((optnone, noinline))
#else
#define RARE __attribute__((optimize("O0"), cold, noinline))
#endif

/* Only errors call these. Unmarked, their calls make small functions look too large to inline. */
__attribute__((cold)) __typeof__(CPy_AddTraceback) CPy_AddTraceback;
__attribute__((cold)) __typeof__(CPy_TypeErrorTraceback) CPy_TypeErrorTraceback;
__attribute__((cold)) __typeof__(CPy_AttributeError) CPy_AttributeError;
__attribute__((cold)) __typeof__(PyErr_Occurred) PyErr_Occurred;
__attribute__((cold)) __typeof__(PyErr_SetString) PyErr_SetString;
__attribute__((cold)) __typeof__(CPy_TypeError) CPy_TypeError;
__attribute__((cold)) __typeof__(CPy_DecRef) CPy_DecRef;

/* Only integers too large for a machine word call these. */
__attribute__((cold)) __typeof__(PyLong_FromDouble) PyLong_FromDouble;
__attribute__((cold)) __typeof__(CPyLong_AsInt64_) CPyLong_AsInt64_;
__attribute__((cold, noinline)) __typeof__(CPyTagged_FromInt64) CPyTagged_FromInt64;
__attribute__((cold, noinline)) __typeof__(CPyTagged_DecRef) CPyTagged_DecRef;
__attribute__((cold, noinline)) __typeof__(CPyTagged_IncRef) CPyTagged_IncRef;

/* Each is a few instructions in the usual case. */
extern inline __attribute__((always_inline)) __typeof__(CPyInt64_Divide) CPyInt64_Divide;
extern inline __attribute__((always_inline)) __typeof__(CPyList_GetItemInt64Borrow) CPyList_GetItemInt64Borrow;
extern inline __attribute__((always_inline)) __typeof__(CPyFloat_FromTagged) CPyFloat_FromTagged;
extern inline __attribute__((always_inline)) __typeof__(CPyTagged_FromFloat) CPyTagged_FromFloat;
extern inline __attribute__((always_inline)) __typeof__(CPyList_GetItemInt64) CPyList_GetItemInt64;

/* mypyc's own takes the slow way with any negative factor. */
static inline CPyTagged multiply(CPyTagged left, CPyTagged right) {
    Py_ssize_t product;
    if (CPyTagged_CheckLong(left) || CPyTagged_CheckLong(right)
        || __builtin_mul_overflow((Py_ssize_t)left, CPyTagged_ShortAsSsize_t(right), &product)) {
        return CPyTagged_Multiply_(left, right);
    }
    return (CPyTagged)product;
}
#define CPyTagged_Multiply multiply

/* Small functions of our own, which are called the most. */
extern inline __attribute__((always_inline)) double CPyDef_units___to_px(int64_t);
extern inline __attribute__((always_inline)) int64_t CPyDef_units___to_units(double);
extern inline __attribute__((always_inline)) int64_t CPyDef_grid___code_at(PyObject *, int64_t, int64_t);
extern inline __attribute__((always_inline)) int64_t CPyDef_grid___next_filled(PyObject *, int64_t, int64_t, int64_t);
extern inline __attribute__((always_inline)) char CPyDef_spatial_hash___reaches(
    PyObject *, PyObject *, int64_t, int64_t, int64_t, int64_t);

/* In the engine's loops, nearly every reference that is dropped is to something that lives on. */
__attribute__((cold)) __typeof__(_Py_Dealloc) _Py_Dealloc;
