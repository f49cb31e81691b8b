/* Plays calls.txt through the C library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tightrope.h"

static const char *CODES[] = {"", "bad-value", "damaged-save", "later-format", "fault"};
static char graph[4096], json[8192];
static Tightrope *director;
static TightropeWalker *walker;

static void append_file(char *text, const char *name) {
    FILE *file = fopen(name, "r");
    size_t length = strlen(text);
    text[length + fread(text + length, 1, 4000, file)] = 0;
    fclose(file);
}

static const char *object(char *fields) {
    strcpy(json, "{");
    for (char *field = strtok(fields, " "); field; field = strtok(NULL, " ")) {
        char *value = strchr(field, '=');
        *value++ = 0;
        sprintf(json + strlen(json), "%s\"%s\":", json[1] ? "," : "", field);
        if (*value == '@') append_file(json, value + 1);
        else strcat(json, value);
    }
    return strcat(json, "}");
}

static int32_t level(char *name) {
    return *name == '"' ? tightrope_find(director, strtok(name, "\"")) : atoi(name);
}

static void replace(Tightrope *made) {
    if (made) tightrope_free(director), director = made;
}

static void call(const char *verb, char *rest) {
    double chance = -1;
    if (!strcmp(verb, "new")) replace(tightrope_new(object(rest)));
    if (!strcmp(verb, "load")) replace(tightrope_load(tightrope_save(director)));
    if (!strcmp(verb, "damaged")) replace(tightrope_load("{"));
    if (!strcmp(verb, "resume")) replace(tightrope_resume(tightrope_save(director), object(rest)));
    if (!strcmp(verb, "report") && !strchr(rest, ' ')) tightrope_report(director, !strcmp(rest, "won=true"), 0);
    else if (!strcmp(verb, "report")) tightrope_report_json(director, object(rest));
    if (!strcmp(verb, "again")) tightrope_decide_again(director, object(rest));
    if (!strcmp(verb, "force")) tightrope_force(director, level(rest));
    if (!strcmp(verb, "choose")) tightrope_choose(director, level(rest));
    if (!strcmp(verb, "freeze")) tightrope_freeze(director, !strcmp(rest, "true"));
    if (!strcmp(verb, "chance")) chance = tightrope_chance(director, level(rest));
    if (tightrope_status()) puts(CODES[tightrope_status()]);
    else if (chance >= 0) printf("%.9f\n", chance);
    else if (!strstr(tightrope_decision(director), "\"level\":")) abort();
    else printf("%d %s %d %s %s\n", tightrope_level(director), tightrope_id(director) ? tightrope_id(director) : "-",
                tightrope_is_done(director), tightrope_reason(director), tightrope_save(director));
}

static void walk(const char *verb, char *rest) {
    TightropeWalker *made = NULL;
    if (!strcmp(verb, "walk")) made = tightrope_walker_new(graph, object(rest));
    else if (!strcmp(verb, "rewalk")) made = tightrope_walker_load(graph, tightrope_walker_save(walker));
    else tightrope_walker_report(walker, object(rest));
    if (tightrope_status()) return (void)puts(CODES[tightrope_status()]);
    if (made) tightrope_walker_free(walker), walker = made;
    if (!strstr(tightrope_walker_level(walker), "\"pieces\":")) abort();
    for (const char *tile = tightrope_walker_rows(walker); *tile; tile++) putchar(*tile == '\n' ? '/' : *tile);
    printf(" %s\n", tightrope_walker_save(walker));
}

int main(void) {
    char line[512];
    if (tightrope_new(NULL) || tightrope_new("\xff") || tightrope_level(NULL) != -1 || tightrope_save(NULL)) abort();
    if (tightrope_report(NULL, 1, 0) != TIGHTROPE_BAD_VALUE || !strstr(tightrope_error(), "NULL")) abort();
    append_file(graph, "tests/bindings/graph.json");
    while (scanf("%511[^\n]\n", line) == 1) {
        char *rest = line + strcspn(line, " ");
        if (*rest) *rest++ = 0;
        (strstr(line, "walk") ? walk : call)(line, rest);
    }
    tightrope_free(director);
    tightrope_walker_free(walker);
    return 0;
}
