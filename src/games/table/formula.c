/* Formulas over whole numbers, such as `locks == 2 and not tilted`, and the texts that hold them.
 */
#include "games/kit/effects.h"
#include "games/table/reader.h"

#include <string.h>

typedef enum operation {
    NUMBER,
    VARIABLE,
    OR,
    AND,
    NOT,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    REMAINDER
} operation;

struct crm_formula {
    operation does;
    double number;
    int32_t variable;
    const crm_formula *left, *right;
};

/* How tightly an operator binds. */
enum {
    RANK_OR = 1,
    RANK_AND,
    RANK_COMPARISON,
    RANK_SUM,
    RANK_PRODUCT,
    RANK_SIGN
};

/* A sign comes before any shorter one that it starts with. */
static const struct {
    const char *sign;
    operation does;
    int32_t rank;
} OPERATORS[] = {
    {"or", OR, RANK_OR},
    {"and", AND, RANK_AND},
    {"==", EQUAL, RANK_COMPARISON},
    {"!=", UNEQUAL, RANK_COMPARISON},
    {"<=", AT_MOST, RANK_COMPARISON},
    {">=", AT_LEAST, RANK_COMPARISON},
    {"<", LESS, RANK_COMPARISON},
    {">", MORE, RANK_COMPARISON},
    {"+", PLUS, RANK_SUM},
    {"-", MINUS, RANK_SUM},
    {"*", TIMES, RANK_PRODUCT},
    {"/", OVER, RANK_PRODUCT},
    {"%", REMAINDER, RANK_PRODUCT},
};

typedef struct parser {
    crm_book_reader *reader;
    const carom_node *node;
    const char *rest;
} parser;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t word_length(const char *text) {
    const char *letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return is_digit(*text) ? 0 : strspn(text, letters);
}

static bool starts_with(const char *text, const char *sign) {
    const size_t length = strlen(sign);
    return strncmp(text, sign, length) == 0 &&
           (word_length(sign) == 0 || word_length(text) == length);
}

size_t crm_formula_name_length(const char *text) {
    const bool reserved =
        starts_with(text, "and") || starts_with(text, "or") || starts_with(text, "not");
    return reserved ? 0 : word_length(text);
}

static bool accept(parser *p, const char *sign) {
    p->rest += strspn(p->rest, " \t\r\n");
    if (!starts_with(p->rest, sign)) {
        return false;
    }
    p->rest += strlen(sign);
    return true;
}

static void expected(parser *p, const char *what) {
    if (*p->rest == '\0') {
        crm_book_refuse(p->reader, p->node, "expected %s at the end", what);
    } else {
        crm_book_refuse(p->reader, p->node, "expected %s at \"%s\"", what, p->rest);
    }
}

static const crm_formula *keep(crm_book_reader *reader, crm_formula formula) {
    crm_formula *kept = crm_book_allocate(reader, 1, sizeof *kept);
    if (kept != NULL) {
        *kept = formula;
    }
    return kept;
}

static const crm_formula *parse_number(parser *p) {
    double number = 0;
    for (; is_digit(*p->rest); p->rest++) {
        number = fmin(10 * number + (*p->rest - '0'), 2 * CRM_TABLE_MAX_VALUE);
    }
    if (*p->rest == '.' || number > CRM_TABLE_MAX_VALUE) {
        crm_book_refuse(p->reader, p->node, "numbers in formulas are whole, and at most 10^15");
    }
    return keep(p->reader, (crm_formula){.does = NUMBER, .number = number});
}

static const crm_formula *parse(parser *p, int32_t rank);

static const crm_formula *parse_operand(parser *p) {
    if (accept(p, "not")) {
        return keep(p->reader, (crm_formula){.does = NOT, .right = parse(p, RANK_COMPARISON)});
    }
    if (accept(p, "-")) {
        return keep(p->reader, (crm_formula){.does = MINUS, .right = parse(p, RANK_SIGN)});
    }
    if (accept(p, "(")) {
        const crm_formula *inner = parse(p, RANK_OR);
        if (!accept(p, ")")) {
            expected(p, "an operator or \")\"");
        }
        return inner;
    }
    if (is_digit(*p->rest)) {
        return parse_number(p);
    }
    const size_t length = crm_formula_name_length(p->rest);
    if (length == 0) {
        expected(p, "a number or a name");
        return NULL;
    }
    const int32_t variable = crm_book_variable(p->reader, p->node, p->rest, length, CRM_SORT_ANY);
    p->rest += length;
    return keep(p->reader, (crm_formula){.does = VARIABLE, .variable = variable});
}

/* Reads as far as the first operator that binds less tightly than `rank`. */
static const crm_formula *parse(parser *p, int32_t rank) {
    const size_t count = sizeof OPERATORS / sizeof *OPERATORS;
    const crm_formula *left = parse_operand(p);
    bool compared = false;
    while (p->reader->status == CAROM_OK) {
        size_t i = 0;
        while (i < count && (OPERATORS[i].rank < rank || !accept(p, OPERATORS[i].sign))) {
            i++;
        }
        if (i == count) {
            break;
        }
        if (compared && OPERATORS[i].rank == RANK_COMPARISON) {
            crm_book_refuse(p->reader, p->node, "join two comparisons with \"and\"");
        }
        compared = OPERATORS[i].rank == RANK_COMPARISON;
        const crm_formula *right = parse(p, OPERATORS[i].rank + 1);
        left =
            keep(p->reader, (crm_formula){.does = OPERATORS[i].does, .left = left, .right = right});
    }
    return left;
}

const crm_formula *crm_book_formula(crm_book_reader *reader, const carom_node *node) {
    const int32_t type = carom_node_type(node);
    if (type == CAROM_NODE_NUMBER) {
        const int64_t most = (int64_t)CRM_TABLE_MAX_VALUE;
        int64_t number = 0;
        crm_book_check(reader, carom_node_integer(node, -most, most, &number, &reader->latest));
        return keep(reader, (crm_formula){.does = NUMBER, .number = (double)number});
    }
    if (type == CAROM_NODE_BOOLEAN) {
        return keep(reader, (crm_formula){.does = NUMBER, .number = crm_book_flag(reader, node)});
    }
    if (node != NULL && type != CAROM_NODE_STRING) {
        crm_book_refuse(reader, node, "must be a number, or a formula in quotes");
    }
    parser p = {reader, node, crm_book_text(reader, node)};
    if (p.rest == NULL) {
        return NULL;
    }
    const crm_formula *formula = parse(&p, RANK_OR);
    if (*p.rest != '\0') {
        expected(&p, "an operator (+ - * / % == != < <= > >= and or)");
    }
    return formula;
}

const crm_phrase *crm_book_phrase(crm_book_reader *reader, const carom_node *node) {
    parser p = {reader, node, crm_book_text(reader, node)};
    const crm_phrase *first = NULL;
    const crm_phrase **link = &first;
    while (p.rest != NULL && *p.rest != '\0' && reader->status == CAROM_OK) {
        crm_phrase *piece = crm_book_allocate(reader, 1, sizeof *piece);
        if (piece == NULL) {
            break;
        }
        piece->text = p.rest;
        piece->length = (int32_t)strcspn(p.rest, "{");
        p.rest += piece->length;
        if (accept(&p, "{")) {
            piece->value = parse(&p, RANK_OR);
            if (!accept(&p, "}")) {
                expected(&p, "an operator or \"}\"");
            }
        }
        *link = piece;
        link = &piece->next;
    }
    return first;
}

static double operate(operation does, double a, double b) {
    switch (does) {
    case OR:
        return a != 0 || b != 0;
    case AND:
        return a != 0 && b != 0;
    case NOT:
        return b == 0;
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a != b;
    case AT_MOST:
        return a <= b;
    case AT_LEAST:
        return a >= b;
    case LESS:
        return a < b;
    case MORE:
        return a > b;
    case PLUS:
        return a + b;
    case MINUS:
        return a - b;
    case TIMES:
        return a * b;
    case OVER:
        return b == 0 ? 0 : floor(a / b);
    default:
        return b == 0 ? 0 : a - b * floor(a / b);
    }
}

double crm_formula_value(const crm_formula *formula, const double *values, double otherwise) {
    if (formula == NULL) {
        return otherwise;
    }
    if (formula->does == NUMBER || formula->does == VARIABLE) {
        return formula->does == NUMBER ? formula->number : values[formula->variable];
    }
    const double value = operate(formula->does, crm_formula_value(formula->left, values, 0),
                                 crm_formula_value(formula->right, values, 0));
    return crm_within(value, -CRM_TABLE_MAX_VALUE, CRM_TABLE_MAX_VALUE);
}

/* Returns false if the piece had to be cut short, which is done between characters. */
static bool append(char *text, size_t size, const char *piece, size_t length) {
    const size_t used = strlen(text);
    size_t taken = length < size - used ? length : size - used - 1;
    while (taken < length && taken > 0 && (piece[taken] & 0xc0) == 0x80) {
        taken--;
    }
    memcpy(text + used, piece, taken);
    text[used + taken] = '\0';
    return taken == length;
}

void crm_phrase_write(const crm_phrase *phrase, const double *values, char *text, size_t size) {
    text[0] = '\0';
    for (; phrase != NULL && append(text, size, phrase->text, (size_t)phrase->length);
         phrase = phrase->next) {
        if (phrase->value != NULL) {
            char number[CRM_LABEL_SIZE];
            crm_write_number(number, sizeof number,
                             (int64_t)crm_formula_value(phrase->value, values, 0));
            append(text, size, number, strlen(number));
        }
    }
}
