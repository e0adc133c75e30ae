<?php

Route::get('berths/{id}', function (int $id) {
    return Berth::find($id);
})->name('berth');
Route::middleware('auth')->post('/berths', fn () => book());
Route::get('/named', [BerthController::class, 'index']);

$app->group('/boats', function (RouteCollectorProxy $group) {
    $group->delete('/{id}', function ($request, $response) {
        return $response;
    });
});

Artisan::command('tides:load', function () {
    load();
});

$cache->get('berths', function () {
    return [];
});
